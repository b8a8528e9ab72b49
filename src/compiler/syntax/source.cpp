#include "compiler/syntax/source.hpp"

#include <algorithm>

#include <migoi/detail/text.hpp>

#include "core/encoding.hpp"

namespace migoi::compiler {

SourceFile::SourceFile(std::string path, std::string text, std::vector<std::uint32_t> origins)
    : path_(std::move(path)), text_(std::move(text)), line_starts_{0}, origins_(std::move(origins)) {
    for (std::uint32_t at = 0; at < text_.size(); ++at) {
        if (text_[at] == '\n') line_starts_.push_back(at + 1);
    }
}

std::uint32_t SourceFile::line_at(std::uint32_t offset) const {
    return static_cast<std::uint32_t>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

Position SourceFile::position(std::uint32_t offset) const {
    const std::uint32_t line = line_at(offset);
    const std::string_view before = line_text(line).substr(0, offset - line_starts_[line - 1]);
    const auto starts_code_point = [](char c) { return (c & 0xc0) != 0x80; };
    return {line, 1 + static_cast<std::uint32_t>(std::ranges::count_if(before, starts_code_point))};
}

std::string_view SourceFile::line_text(std::uint32_t line) const {
    const std::size_t begin = line_starts_[line - 1];
    const std::size_t end = line < line_starts_.size() ? line_starts_[line] - 1 : text_.size();
    return std::string_view(text_).substr(begin, end - begin);
}

std::uint32_t SourceFile::original_line(std::uint32_t offset) const {
    const std::uint32_t line = line_at(offset);
    return origins_.empty() ? line : origins_[std::min<std::size_t>(line, origins_.size()) - 1];
}

std::string decode_text(std::string_view bytes) { return core::decode_file(bytes); }

bool is_valid_utf8(std::string_view text) { return detail::is_valid_utf8(text); }

}  // namespace migoi::compiler
