#include <algorithm>
#include <array>
#include <utility>

#include "compiler/format/format.hpp"
#include "compiler/shot/read_command.hpp"
#include "compiler/shot/read_file.hpp"

namespace migoi::compiler {
namespace {

constexpr std::size_t shot_indent_width = 2;

}  // namespace

std::optional<std::string> format_shot(const Sources& sources, std::uint32_t file, Diagnostics& diagnostics) {
    const std::string_view text = sources[file].text();
    shot::File contents{pattern::Reporter(diagnostics)};
    shot::read_file(text, file, contents);
    if (contents.reporter.has_errors()) return std::nullopt;

    std::string out;
    std::size_t depth = 0;
    bool follows_blank = false;
    for (std::size_t begin = 0; begin < text.size();) {
        const std::string_view whole = text.substr(begin, text.find('\n', begin) - begin);
        begin += whole.size() + 1;
        const shot::Line line(whole, {file, 0, static_cast<std::uint32_t>(whole.size())}, contents.reporter);
        const std::string_view kept = pattern::trimmed(whole.substr(line.indent()));
        const bool keeps_blank = std::exchange(follows_blank, kept.empty()) && !out.empty();
        if (kept.empty()) continue;
        const auto begins_with = [&](std::string_view word) { return line.is(word) && !shot::is_assignment(line); };
        if (begins_with("end") || begins_with("else")) --depth;
        out.append(keeps_blank ? "\n" : "").append(depth * shot_indent_width, ' ').append(kept) += '\n';
        if (std::ranges::any_of(std::array{"pattern", "if", "else", "repeat", "loop"}, begins_with)) ++depth;
    }
    return out;
}

}  // namespace migoi::compiler
