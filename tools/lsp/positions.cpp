#include "lsp/positions.hpp"

#include <algorithm>

#include <migoi/detail/text.hpp>

namespace migoi::lsp {
namespace {

std::uint32_t take_units(std::string_view text, std::size_t& at) {
    return detail::decode_utf8(text.data(), text.size(), at) > 0xffff ? 2 : 1;
}

/// The blank lines at the start, and the line after them without its line break.
std::string_view through_next_line(std::string_view text) {
    return text.substr(0, text.find('\n', std::min(text.find_first_not_of(" \t\n"), text.size())));
}

}  // namespace

std::uint32_t offset_of(std::string_view text, Position position) {
    std::size_t at = 0;
    for (std::uint32_t line = 0; line < position.line && at < text.size(); ++line) {
        at = std::min(text.find_first_of("\r\n", at), text.size());
        at = std::min(at + (text.substr(at).starts_with("\r\n") ? 2 : 1), text.size());
    }
    for (std::uint32_t units = 0;
         units < position.character && at < text.size() && text[at] != '\r' && text[at] != '\n';)
        units += take_units(text, at);
    return static_cast<std::uint32_t>(at);
}

std::uint32_t utf16_length(std::string_view text) {
    std::uint32_t units = 0;
    for (std::size_t at = 0; at < text.size();) units += take_units(text, at);
    return units;
}

Position position_of(const compiler::SourceFile& source, std::uint32_t offset) {
    const std::uint32_t number = source.original_line(offset);
    const std::string_view line = source.line_text(number);
    const auto start = static_cast<std::size_t>(line.data() - source.text().data());
    return {number - 1, utf16_length(line.substr(0, offset - start))};
}

std::vector<TextChange> layout_changes(std::string_view before, std::string_view after) {
    std::vector<TextChange> changes;
    const auto is_blank = [](char c) { return c == ' ' || c == '\t' || c == '\n'; };
    for (std::size_t at = 0; at < before.size() || !after.empty();) {
        std::string_view old_part = through_next_line(before.substr(at));
        std::string_view new_part = old_part.empty() ? after : through_next_line(after);
        after.remove_prefix(new_part.size());
        std::size_t begin = std::exchange(at, at + old_part.size());
        if (old_part == new_part) continue;
        for (; !old_part.empty() && is_blank(old_part.front()) && new_part.starts_with(old_part.front()); ++begin) {
            old_part.remove_prefix(1);
            new_part.remove_prefix(1);
        }
        changes.push_back({static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(at), std::string(new_part)});
    }
    return changes;
}

}  // namespace migoi::lsp
