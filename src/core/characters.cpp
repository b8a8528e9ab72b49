#include "core/characters.hpp"

#include <algorithm>

#include <migoi/detail/string_lib.hpp>

namespace migoi::core {
namespace {

constexpr std::size_t longest_space = 3;

std::size_t blank_length(std::string_view text) {
    return text.starts_with('\n') || text.starts_with('\r') ? 1 : space_length(text);
}

std::size_t trailing_blank_length(std::string_view text) {
    const bool ends_in_ascii = text.empty() || (text.back() & 0x80) == 0;
    for (std::size_t length = 1; length <= std::min(ends_in_ascii ? 1 : longest_space, text.size()); ++length) {
        if (blank_length(text.substr(text.size() - length)) == length) return length;
    }
    return 0;
}

}  // namespace

std::int32_t plain_form(std::int32_t code) {
    if (code >= 0xff01 && code <= 0xff5e) return code - 0xff01 + '!';
    if (code >= 0x2000 && code <= 0x200b) return ' ';
    switch (code) {
        case '\t':
        case '\v':
        case '\f':
        case 0x1a:  // Ends a file from DOS.
        case 0xa0:
        case 0x202f:
        case 0x3000:
        case 0xfeff: return ' ';
        case 0x3001:
        case 0xff64: return ',';
        case 0x3002: return '.';
        case 0x2010:
        case 0x2013:
        case 0x2212:
        case 0x30fc: return '-';
        case 0xd7: return '*';
        case 0xf7: return '/';
        default: return code;
    }
}

std::string plain_text(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t begin = at;
        const std::int32_t code = plain_form(detail::decode_utf8(text.data(), text.size(), at));
        if (code < 0x80) plain += static_cast<char>(code);
        if (code >= 0x80) plain += text.substr(begin, at - begin);
    }
    return plain;
}

std::size_t find_curly_quote(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t begin = at;
        if (is_curly_quote(detail::decode_utf8(text.data(), text.size(), at))) return begin;
    }
    return std::string_view::npos;
}

std::size_t space_length(std::string_view text) {
    if (text.empty() || (text[0] > ' ' && text[0] <= '~')) return 0;
    std::size_t length = 0;
    return plain_form(detail::decode_utf8(text.data(), text.size(), length)) == ' ' ? length : 0;
}

std::string_view without_leading_spaces(std::string_view text) {
    while (const std::size_t length = blank_length(text)) text.remove_prefix(length);
    return text;
}

std::string_view without_outer_spaces(std::string_view text) {
    text = without_leading_spaces(text);
    while (const std::size_t length = trailing_blank_length(text)) text.remove_suffix(length);
    return text;
}

bool is_stray_byte(std::string_view text, std::size_t at) {
    std::size_t next = at;
    return detail::decode_utf8(text.data(), text.size(), next) == detail::replacement_character && next == at + 1;
}

}  // namespace migoi::core
