#include "driver/templates.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/syntax/source.hpp"
#include "core/paths.hpp"

namespace migoi::driver {
namespace {

// Defines `default_banner`, `default_project` and `cmake_options` from the files in `cmake/`.
#include "templates.inc"

/// The first `@WORD@` at or after `from`, with its signs. Empty if there is none.
std::string_view next_placeholder(std::string_view text, std::size_t from) {
    for (std::size_t at = text.find('@', from); at != std::string_view::npos; at = text.find('@', at + 1)) {
        const std::size_t end = text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_", at + 1);
        if (end != std::string_view::npos && end > at + 1 && text[end] == '@') return text.substr(at, end + 1 - at);
    }
    return {};
}

std::size_t offset_of(std::string_view part, std::string_view text) {
    return static_cast<std::size_t>(part.data() - text.data());
}

Result<std::string> read_template(const fs::path& path, const std::vector<std::string_view>& known) {
    const Result<std::string> bytes = read_file(path);
    if (!bytes) return bytes.error();
    const std::string text = compiler::decode_text(*bytes);
    for (std::string_view word = next_placeholder(text, 0); !word.empty();
         word = next_placeholder(text, offset_of(word, text) + word.size())) {
        if (std::ranges::count(known, word) != 0) continue;
        const auto line = std::count(text.data(), word.data(), '\n') + 1;
        return Error{fmt::format("{}:{}: this template has no `{}`, only {}", text_of(path), line, word,
                                 fmt::join(known, ", "))};
    }
    return text;
}

}  // namespace

Templates default_templates() { return {std::string(default_banner), std::string(default_project), {}}; }

Result<Templates> read_templates(const fs::path& folder) {
    Templates templates = default_templates();
    bool has_any = false;
    const auto replace = [&](std::string& text, const char* name,
                             const std::vector<std::string_view>& known) -> Result<Done> {
        const fs::path& path = templates.files.emplace_back(folder / name);
        if (std::error_code ignored; !fs::exists(path, ignored)) return Done{};
        Result<std::string> own = read_template(path, known);
        if (!own) return own.error();
        text = std::move(*own);
        has_any = true;
        return Done{};
    };
    if (const auto done = replace(templates.banner, "banner.txt", {"@NAME@", "@SOURCE@"}); !done) return done.error();
    if (const auto done = replace(templates.project, "CMakeLists.txt.in",
                                  {"@BANNER@", "@NAME@", "@CONFIG@", "@OPTIMIZE@", "@LTO@", "@HEADERS@", "@SOURCES@"});
        !done)
        return done.error();
    if (!has_any) return Error{"`" + text_of(folder) + "` holds neither `banner.txt` nor `CMakeLists.txt.in`"};
    return templates;
}

std::string fill(std::string_view text, const std::map<std::string_view, std::string>& values) {
    std::string filled;
    for (std::string_view word = next_placeholder(text, 0); !word.empty(); word = next_placeholder(text, 0)) {
        const auto found = values.find(word);
        filled += text.substr(0, offset_of(word, text));
        filled += found != values.end() ? std::string_view(found->second) : word;
        text.remove_prefix(offset_of(word, text) + word.size());
    }
    return filled += text;
}

std::string_view cmake_options_text() { return cmake_options; }

}  // namespace migoi::driver
