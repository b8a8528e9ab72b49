// Finds and parses the files of a program.
#include <algorithm>
#include <map>

#include "compiler/common/notation.hpp"
#include "compiler/compiler.hpp"
#include "compiler/front_ends.hpp"
#include "compiler/module_file.hpp"
#include "compiler/script_libraries.hpp"
#include "compiler/syntax/parse.hpp"
#include "core/ascii.hpp"
#include "core/paths.hpp"
#include "core/roots.hpp"
#include "core/system.hpp"

namespace migoi::compiler {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view prelude_text = R"(event Destroyed {}
event Touch { entity other; }
double rank;
int score;
vec3 aim_point;
)";

constexpr std::size_t most_files = 32'768;
constexpr std::size_t most_mebibytes = 128;

constexpr std::string_view advice_on_roots =
    "move the file, or make its folder a root: with `--root`, `ROOTS` in CMake, or `roots` in the game's options";

/// What a file may import from. A caller that names no root allows the folders of its files.
core::Roots allowed_folders(const Inputs& inputs, std::span<const ModuleSources> modules) {
    std::vector<fs::path> folders = inputs.roots;
    for (const fs::path& file : inputs.files) {
        if (inputs.roots.empty() && std::ranges::count(folders, file.parent_path()) == 0)
            folders.push_back(file.parent_path());
    }
    for (const ModuleSources& module : modules) {
        if (!inputs.module_file.empty()) folders.push_back(module.folder);
    }
    return core::Roots(folders);
}

fs::path way_from(const fs::path& folder, const fs::path& path) {
    return core::whole_path(path).lexically_relative(core::whole_path(folder));
}

std::optional<fs::path> way_below(const fs::path& folder, const fs::path& path) {
    fs::path way = way_from(folder, path);
    return !way.empty() && *way.begin() != ".." ? std::optional(std::move(way)) : std::nullopt;
}

/// The import paths that lead from `folder` to the sources beside the place that `wanted` names.
void add_neighbours(const fs::path& folder, const fs::path& wanted, std::vector<std::string>& out) {
    std::error_code ignored;
    for (const core::FolderEntry& entry : core::list_folder(core::whole_path(folder / wanted.parent_path()), ignored)) {
        if (notation_of(entry.path)) out.push_back(migoi::text_of(wanted.parent_path() / entry.path.filename()));
    }
}

/// The candidate that differs from `wanted` in its extension, or else by a slip in the rest.
std::optional<std::string> near_miss(const fs::path& wanted, std::vector<std::string> candidates) {
    std::ranges::sort(candidates);
    std::vector<std::string> stems;
    stems.reserve(candidates.size());
    for (const std::string& candidate : candidates) stems.push_back(migoi::text_of(path_of(candidate).stem()));

    auto found = std::ranges::find(stems, migoi::text_of(wanted.stem()));
    Diagnostic probe{};
    probe.suggest(migoi::text_of(wanted.stem()), stems);
    if (found == stems.end() && probe.edit) found = std::ranges::find(stems, probe.edit->replacement);
    if (found == stems.end()) return std::nullopt;
    return candidates[static_cast<std::size_t>(found - stems.begin())];
}

class Loader {
public:
    Loader(const Inputs& inputs, Sources& sources, Diagnostics& diagnostics, Index* index)
        : inputs_(inputs), sources_(sources), diagnostics_(diagnostics), patterns_(sources, diagnostics, index) {}

    std::vector<ast::Unit> load() {
        add_prelude();
        const std::vector<ModuleSources> modules = find_modules(inputs_, sources_, diagnostics_);
        allowed_ = allowed_folders(inputs_, modules);
        for (std::uint32_t module = 0; module < modules.size(); ++module) load_module(modules, module);
        if (is_too_large_) {
            // A part of a program would take long to check, and have errors that the whole has not.
            units_.resize(core::prelude_file + 1);
        } else {
            patterns_.translate(units_);
        }
        return std::move(units_);
    }

private:
    /// Empty for a file that was read but gave no unit.
    using Loaded = std::optional<std::uint32_t>;

    std::uint32_t add_source(SourceFile file) {
        sources_.push_back(std::move(file));
        return static_cast<std::uint32_t>(sources_.size() - 1);
    }

    /// A base is loaded as in its own build, so that its files and types get the same names.
    void load_module(std::span<const ModuleSources> modules, std::uint32_t index) {
        const ModuleSources& module = modules[index];
        module_ = {.module = index,
                   .module_name = module.info.name,
                   .is_module_open = module.info.is_open,
                   .is_imported = inputs_.leaves_out_bases && index + 1 < modules.size()};
        roots_ = inputs_.roots;
        if (modules.size() > 1) roots_.front() = module.folder;
        for (const ModuleSources& base : modules.first(index)) roots_.insert(roots_.begin() + 1, base.folder);
        auto unit = static_cast<std::uint32_t>(index == 0 ? core::prelude_file : units_.size());
        if (index == 0) units_[core::prelude_file].membership = module_;
        for (const fs::path& file : module.files) add_root(file.lexically_normal());
        for (; unit < units_.size(); ++unit) follow_imports(unit);
    }

    /// An add-on's own files are named after it, so that they clash with no other add-on's.
    void enrol(ast::Unit& unit, const std::string& name, bool is_in_module_folder) {
        unit.membership = module_;
        unit.membership.is_shared = module_.module != 0 && !is_in_module_folder;
        unit.name = unique_name(unit.membership.is_add_ons_own() ? module_.module_name + "/" + name : name);
    }

    void add_prelude() {
        units_.push_back(parse(sources_, add_source({"prelude", std::string(prelude_text)}), diagnostics_));
        units_.back().name = "prelude";
        units_.back().is_library = true;
        paths_.emplace_back();
    }

    void add_root(const fs::path& path) {
        Result<Loaded> loaded = open(path);
        if (!loaded) {
            const Span start{add_source({migoi::text_of(path), ""}), 0, 0};
            diagnostics_.error(Code::bad_import, start, "{}", loaded.error().message);
        } else if (const Loaded unit = *loaded) {
            units_[*unit].is_root = true;
            if (units_[*unit].membership.module == module_.module) return;
            diagnostics_.error(Code::bad_import, {units_[*unit].source, 0, 0},
                               "a base cannot import this file, which belongs to its add-on `{}`", module_.module_name);
        }
    }

    Result<Loaded> open(const fs::path& path) {
        if (is_too_large_) return Loaded();
        Result<Notation> notation = notation_of(path);
        if (!notation) return notation.error();
        const fs::path whole = core::whole_path(path);
        const std::optional<fs::path> real = core::real_path(whole);
        const fs::path& identity = real ? *real : whole;
        if (const auto known = known_.find(identity); known != known_.end()) return known->second;
        if (allowed_.hold_spelling(whole) && !allowed_.hold_target(whole, real))
            return Error{fmt::format("a link leads `{}` outside the roots; {}", migoi::text_of(path), advice_on_roots)};
        Result<std::string> bytes = inputs_.read(path);
        if (!bytes) return bytes.error();
        return known_[identity] = admit(path, bytes->size()) ? add_unit(path, *notation, *bytes) : std::nullopt;
    }

    /// Counts a file against the limits on the whole program.
    bool admit(const fs::path& path, std::size_t bytes) {
        ++files_read_;
        bytes_read_ += bytes;
        is_too_large_ = files_read_ > most_files || bytes_read_ > most_mebibytes << 20;
        if (!is_too_large_) return true;
        diagnostics_.error(
            Code::too_large, {add_source({migoi::text_of(path), ""}), 0, 0},
            "with this file, the program has more than {}",
            files_read_ > most_files ? fmt::format("{} files", most_files) : fmt::format("{} MiB", most_mebibytes));
        return false;
    }

    Loaded add_unit(const fs::path& path, Notation notation, std::string_view bytes) {
        const bool is_pattern = notation != Notation::script;
        std::optional<ast::Unit> read =
            is_pattern
                ? patterns_.read(notation, bytes, migoi::text_of(path), static_cast<std::uint32_t>(units_.size()))
                : parse(sources_, add_source({migoi::text_of(path), decode_text(bytes)}), diagnostics_, tokens_);
        if (!read) return std::nullopt;
        ast::Unit& unit = units_.emplace_back(std::move(*read));
        enrol(unit, path_below_root(path), !roots_.empty() && way_below(roots_.front(), path));
        unit.is_library = unit.is_pattern = is_pattern;
        paths_.push_back(path);
        return static_cast<std::uint32_t>(units_.size() - 1);
    }

    /// A file outside every root is named by its way from the first, with `up` for each `..`.
    [[nodiscard]] std::string path_below_root(const fs::path& path) const {
        for (const fs::path& root : roots_) {
            if (const std::optional<fs::path> way = way_below(root, path)) return migoi::text_of(*way);
        }
        fs::path name;
        for (const fs::path& part : way_from(roots_.empty() ? inputs_.files[0].parent_path() : roots_[0], path))
            name /= part == ".." ? "up" : part;
        return migoi::text_of(name.empty() ? path.filename() : name);
    }

    /// Unique also where file names ignore letter case.
    std::string unique_name(const std::string& wanted) {
        std::string name = wanted;
        for (int number = 2; !names_.insert(lower_case(name)).second; ++number)
            name = fmt::format("{}/{}", number, wanted);
        return name;
    }

    void follow_imports(std::uint32_t importer) {
        // Opening a file moves the units.
        std::vector<ast::Import> imports = std::move(units_[importer].imports);
        for (ast::Import& import : imports) {
            if (resolve(import, importer)) continue;
            import.unit.reset();
            units_[importer].lost_words.emplace(ast::any_word);
            if (!import.alias.text.empty()) units_[importer].lost_words.insert(import.alias.text);
        }
        units_[importer].imports = std::move(imports);
    }

    bool resolve(ast::Import& import, std::uint32_t importer) {
        std::string wanted = import.path.text;
        std::ranges::replace(wanted, '\\', '/');
        if (!check_spelling(wanted, import.path.span)) return false;
        std::vector<fs::path> folders{paths_[importer].parent_path()};
        folders.insert(folders.end(), roots_.begin(), roots_.end());
        import.unit = is_library_path(wanted) ? find_library(wanted, import.path.span)
                                              : find(path_of(wanted), folders, import.path.span);
        if (units_[importer].is_pattern) return import.unit.has_value();
        return import.unit &&
               settle_alias(import, units_[*import.unit].is_pattern, migoi::text_of(path_of(wanted).stem()));
    }

    bool check_spelling(std::string_view wanted, Span span) {
        if (std::ranges::any_of(wanted, [](unsigned char c) { return c < ' '; })) {
            diagnostics_.error(Code::bad_import, span, "this path holds a control character");
            return false;
        }
        if (core::is_absolute_anywhere(wanted)) {
            diagnostics_.error(Code::bad_import, span, "a file cannot be named by its absolute path")
                .help("write the path from this file's folder, or from a root");
            return false;
        }
        return true;
    }

    Loaded find(const fs::path& wanted, std::span<const fs::path> folders, Span span) {
        for (const fs::path& folder : folders) {
            const fs::path path = (folder / wanted).lexically_normal();
            if (!allowed_.hold_spelling(core::whole_path(path))) continue;
            Result<Loaded> loaded = open(path);
            if (loaded) return *loaded;
            if (std::error_code ignored; fs::exists(path, ignored)) {
                diagnostics_.error(Code::bad_import, span, "{}", loaded.error().message);
                return std::nullopt;
            }
        }
        report_missing(wanted, folders, span);
        return std::nullopt;
    }

    Loaded find_library(const std::string& wanted, Span span) {
        if (const auto known = known_.find(wanted); known != known_.end()) return known->second;
        std::vector<std::string> names;
        for (const ScriptLibrary& library : script_libraries()) {
            if (library.import_path == wanted) return known_[wanted] = add_library(library);
            names.push_back(fmt::format("\"{}\"", library.import_path));
        }
        diagnostics_.error(Code::bad_import, span, "Migoi has no library `{}`", wanted)
            .suggest(fmt::format("\"{}\"", wanted), names);
        return std::nullopt;
    }

    std::uint32_t add_library(const ScriptLibrary& library) {
        // Its generated header must not be named like one of our own.
        const std::string path = fmt::format("migoi/library/{}.migoi", fs::path(library.import_path).stem().string());
        units_.push_back(parse(sources_, add_source({path, std::string(library.text)}), diagnostics_));
        enrol(units_.back(), path, false);
        units_.back().is_library = true;
        paths_.emplace_back();
        return static_cast<std::uint32_t>(units_.size() - 1);
    }

    void report_missing(const fs::path& wanted, std::span<const fs::path> folders, Span span) {
        if (!allowed_.hold_spelling(core::whole_path(folders.front() / wanted))) {
            diagnostics_.error(Code::bad_import, span, "`{}` lies outside the roots", migoi::text_of(wanted))
                .help(std::string(advice_on_roots));
            return;
        }
        std::vector<std::string> neighbours;
        for (const fs::path& folder : folders) {
            if (diagnostics_.wants_suggestions() && allowed_.hold(folder / wanted.parent_path()))
                add_neighbours(folder, wanted, neighbours);
        }
        Diagnostic& error = diagnostics_.error(Code::bad_import, span, "cannot find `{}`", migoi::text_of(wanted));
        if (const std::optional<std::string> meant = near_miss(wanted, std::move(neighbours))) {
            error.fix(fmt::format("did you mean `{}`?", *meant), {span, fmt::format("\"{}\"", *meant)});
        } else {
            error.help("it is looked for beside this file, then in the roots");
        }
    }

    /// False if the import gives the importer nothing to name.
    bool settle_alias(ast::Import& import, bool is_pattern, const std::string& stem) {
        if (!is_pattern && !import.alias.text.empty()) {
            diagnostics_.error(Code::bad_import, import.alias.span, "only a pattern is imported with `as`")
                .fix("leave it out: a script's names are used as they are",
                     {import.path.span.after().to(import.alias.span), ""});
            return false;
        }
        if (!is_pattern || !import.alias.text.empty()) return true;
        if (!core::is_word(stem)) {
            diagnostics_.error(Code::bad_import, import.path.span, "`{}` cannot be the name of a task", stem)
                .fix("write `as name` after the path", {import.path.span.after(), " as name"});
            return false;
        }
        import.alias = {stem, import.path.span};
        return true;
    }

    const Inputs& inputs_;
    Sources& sources_;
    Diagnostics& diagnostics_;
    pattern::FrontEnds patterns_;
    Membership module_;            ///< The one that is being loaded.
    std::vector<fs::path> roots_;  ///< Its own folder, then those of its bases, then the rest.
    core::Roots allowed_;
    std::vector<ast::Unit> units_;
    std::vector<fs::path> paths_;  ///< Of each unit.
    std::map<fs::path, Loaded> known_;
    std::unordered_set<std::string> names_;
    Tokens tokens_;
    std::size_t files_read_ = 0;
    std::uint64_t bytes_read_ = 0;
    bool is_too_large_ = false;
};

}  // namespace

std::vector<ast::Unit> load_units(const Inputs& inputs, Sources& sources, Diagnostics& diagnostics, Index* index) {
    return Loader(inputs, sources, diagnostics, index).load();
}

}  // namespace migoi::compiler
