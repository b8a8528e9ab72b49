#include "compiler/module_file.hpp"

#include <algorithm>
#include <map>

#include "core/ascii.hpp"
#include "core/characters.hpp"
#include "core/paths.hpp"
#include "core/roots.hpp"

namespace migoi::compiler {
namespace {

namespace fs = std::filesystem;

/// A part of a module file, which knows its place.
struct Words {
    std::string_view text;
    Span span;

    [[nodiscard]] Words part(std::size_t from, std::size_t to) const {
        to = std::min(to, text.size());
        from = std::min(from, to);
        return {
            text.substr(from, to - from),
            {span.file, span.begin + static_cast<std::uint32_t>(from), span.begin + static_cast<std::uint32_t>(to)}};
    }
    [[nodiscard]] Words trimmed() const {
        const std::string_view kept = core::without_outer_spaces(text);
        const auto from = static_cast<std::size_t>(kept.data() - text.data());
        return part(from, from + kept.size());
    }
    [[nodiscard]] Words first_word() const {
        std::size_t end = 0;
        while (end < text.size() && core::space_length(text.substr(end)) == 0) ++end;
        return part(0, end);
    }
    [[nodiscard]] Words unquoted() const {
        return text.size() >= 2 && text.front() == '"' && text.back() == '"' ? part(1, text.size() - 1) : *this;
    }
};

struct ModuleFile {
    core::ModuleInfo info;
    Span name_span;
    std::vector<std::pair<fs::path, Span>> bases;
};

bool is_module_name(std::string_view name) { return core::is_word(name) && core::is_letter(name.front()); }

class ModuleFinder {
public:
    ModuleFinder(const Inputs& inputs, Sources& sources, Diagnostics& diagnostics)
        : inputs_(inputs), sources_(sources), diagnostics_(diagnostics) {}

    std::vector<ModuleSources> run() {
        const std::size_t earlier_errors = diagnostics_.error_count();
        const fs::path& path = inputs_.module_file;
        if (const Result<std::string> bytes = inputs_.read(path)) {
            add(path.parent_path(), parse(path, *bytes), inputs_.files);
        } else {
            diagnostics_.error(Code::bad_import, add_source(path, ""), "{}", bytes.error().message);
        }
        return diagnostics_.error_count() == earlier_errors ? std::move(modules_) : std::vector<ModuleSources>{};
    }

private:
    enum class Progress : std::uint8_t { begun, open, closed };

    static fs::path identity_of(const fs::path& folder) {
        std::error_code ignored;
        return fs::weakly_canonical(fs::absolute(folder / module_file_name, ignored), ignored);
    }

    Span add_source(const fs::path& path, const std::string& text) {
        sources_.push_back({migoi::text_of(path), text});
        return {static_cast<std::uint32_t>(sources_.size() - 1), 0, 0};
    }

    ModuleFile parse(const fs::path& path, std::string_view bytes) {
        const std::string text = decode_text(bytes);
        const Span start = add_source(path, text);
        ModuleFile file{.name_span = start};
        for (Words rest{text, start}; !rest.text.empty();) {
            const Words line = rest.part(0, rest.text.find('\n'));
            rest = rest.part(line.text.size() + 1, rest.text.size());
            const Words content = line.part(0, line.text.find("//")).trimmed();
            if (!content.text.empty()) parse_line(content, path.parent_path(), file);
        }
        if (file.name_span.end == 0)
            diagnostics_.error(Code::bad_import, start, "the module has no name")
                .help("add a line such as `name game`");
        return file;
    }

    void parse_line(Words line, const fs::path& folder, ModuleFile& file) {
        const Words word = line.first_word();
        const Words value = line.part(word.text.size(), line.text.size()).trimmed().unquoted();
        if (core::find_curly_quote(value.text) == 0) {
            diagnostics_.error(Code::bad_character, value.span, "{}", core::curly_quote_advice);
            if (word.text == "name") file.name_span = value.span;
        } else if (word.text == "name") {
            set_name(value.text.empty() ? word.span : value.span, value.text, file);
        } else if (word.text == "open") {
            file.info.is_open = true;
            if (!value.text.empty()) diagnostics_.error(Code::bad_import, value.span, "nothing follows `open`");
        } else if (word.text == "base" && value.text.empty()) {
            diagnostics_.error(Code::bad_import, word.span, "`base` needs a folder, as in `base ../game`");
        } else if (word.text == "base") {
            name_base(value, folder, file);
        } else {
            diagnostics_.error(Code::bad_import, word.span, "a line here begins with `name`, `open` or `base`")
                .suggest(std::string(word.text), std::vector<std::string>{"name", "open", "base"});
        }
    }

    void name_base(Words value, const fs::path& folder, ModuleFile& file) {
        std::string path(value.text);
        std::ranges::replace(path, '\\', '/');
        if (!is_valid_utf8(path)) {
            diagnostics_.error(Code::bad_import, value.span, "this path is not UTF-8").help("save the file as UTF-8");
        } else if (core::is_absolute_anywhere(path) || path.find('\0') != std::string::npos) {
            diagnostics_.error(Code::bad_import, value.span, "a base is named by its path from this folder")
                .help("write it as in `base ../game`");
        } else {
            file.bases.emplace_back((folder / path_of(path)).lexically_normal(), value.span);
        }
    }

    void set_name(Span span, std::string_view name, ModuleFile& file) {
        if (file.name_span.end != 0) {
            diagnostics_.error(Code::duplicate, span, "the module already has a name").note(file.name_span, "here");
        } else if (!is_module_name(name)) {
            diagnostics_.error(Code::bad_import, span, "a module's name is a letter, then letters, digits and `_`");
        }
        file.info.name = name;
        file.name_span = span;
    }

    void add(const fs::path& folder, const ModuleFile& file, std::vector<fs::path> files) {
        Progress& progress = progress_[identity_of(folder)] = Progress::begun;
        for (const auto& [base, span] : file.bases) add_base(base, span);
        progress = file.info.is_open ? Progress::open : Progress::closed;
        if (const auto [other, is_new] = names_.emplace(file.info.name, file.name_span); !is_new) {
            diagnostics_.error(Code::duplicate, file.name_span, "two modules are named `{}`", file.info.name)
                .note(other->second, "this is the other");
        }
        modules_.push_back({file.info, folder, std::move(files)});
    }

    void add_base(const fs::path& folder, Span span) {
        const fs::path path = folder / module_file_name;
        if (!progress_.contains(identity_of(folder))) {
            const Result<std::string> bytes = inputs_.read(path);
            Result<std::vector<fs::path>> files = bytes ? inputs_.list(folder) : bytes.error();
            if (!files) {
                diagnostics_.error(Code::bad_import, span, "{}", files.error().message)
                    .help("a base is a folder of scripts with a `migoi.module` of its own");
                return;
            }
            add(folder, parse(path, *bytes), std::move(*files));
        }
        const Progress progress = progress_.at(identity_of(folder));
        if (progress == Progress::begun) diagnostics_.error(Code::cycle, span, "a module cannot be its own base");
        if (progress == Progress::closed) {
            diagnostics_.error(Code::bad_import, span, "this base is closed to add-ons")
                .help("add the line `open` to `" + migoi::text_of(path) + "`, and build it again");
        }
    }

    const Inputs& inputs_;
    Sources& sources_;
    Diagnostics& diagnostics_;
    std::vector<ModuleSources> modules_;
    std::map<fs::path, Progress> progress_;
    std::map<std::string, Span> names_;
};

}  // namespace

std::vector<ModuleSources> find_modules(const Inputs& inputs, Sources& sources, Diagnostics& diagnostics) {
    if (inputs.module_file.empty()) return {{.files = inputs.files}};
    return ModuleFinder(inputs, sources, diagnostics).run();
}

}  // namespace migoi::compiler
