#include "compiler/syntax/source.hpp"

#include <algorithm>
#include <array>

#include <migoi/detail/string_lib.hpp>

namespace migoi::compiler {
namespace {

std::string from_utf16(std::string_view bytes, bool is_big_endian) {
    const auto unit = [&](std::size_t at) {
        return static_cast<unsigned char>(bytes[at + (is_big_endian ? 0 : 1)]) << 8 |
               static_cast<unsigned char>(bytes[at + (is_big_endian ? 1 : 0)]);
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        std::int32_t code = unit(at);
        if ((code & 0xfc00) == 0xd800 && at + 3 < bytes.size() && (unit(at + 2) & 0xfc00) == 0xdc00) {
            at += 2;
            code = 0x10000 + ((code & 0x3ff) << 10 | (unit(at) & 0x3ff));
        }
        std::array<char, 4> encoded{};
        text.append(encoded.data(), detail::encode_utf8(code, encoded.data()));
    }
    return text;
}

std::string to_utf8(std::string_view bytes) {
    if (bytes.starts_with("\xef\xbb\xbf")) return std::string(bytes.substr(3));
    if (bytes.starts_with("\xff\xfe")) return from_utf16(bytes.substr(2), false);
    if (bytes.starts_with("\xfe\xff")) return from_utf16(bytes.substr(2), true);
    // Without a mark, UTF-16 shows by the zero half of its first character.
    if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) return from_utf16(bytes, bytes[0] == 0);
    return std::string(bytes);
}

}  // namespace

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
    const std::string_view rest = std::string_view(text_).substr(line_starts_[line - 1]);
    return rest.substr(0, rest.find('\n'));
}

std::uint32_t SourceFile::original_line(std::uint32_t offset) const {
    const std::uint32_t line = line_at(offset);
    return origins_.empty() ? line : origins_[std::min<std::size_t>(line, origins_.size()) - 1];
}

std::string decode_text(std::string_view bytes) {
    const std::string utf8 = to_utf8(bytes);
    std::string text;
    text.reserve(utf8.size());
    for (std::size_t at = 0; at < utf8.size(); ++at) {
        if (utf8[at] != '\r') {
            text += utf8[at];
        } else if (utf8[at + 1] != '\n') {
            text += '\n';
        }
    }
    return text;
}

bool is_valid_utf8(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t start = at;
        if (detail::decode_utf8(text.data(), text.size(), at) == detail::replacement_character && at == start + 1)
            return false;
    }
    return true;
}

}  // namespace migoi::compiler
