#include "core/encoding.hpp"

#include <algorithm>
#include <array>

#include <migoi/detail/text.hpp>

#include "core/system.hpp"

namespace migoi::core {
namespace {

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";

/// What an XML declaration gives as its `encoding`, in lower case and without punctuation. Empty if there is none.
std::string declared_encoding(std::string_view bytes) {
    constexpr std::size_t longest_declaration = 200;
    bytes.remove_prefix(std::min(bytes.find_first_not_of(" \t\r\n"), bytes.size()));
    if (!bytes.starts_with("<?xml")) return "";
    const std::string_view declaration = bytes.substr(0, std::min(bytes.find('>'), longest_declaration));
    const std::size_t open = declaration.find_first_of("\"'", declaration.find("encoding"));
    if (open == std::string_view::npos) return "";
    std::string label;
    for (const char c : declaration.substr(open + 1, declaration.find(declaration[open], open + 1) - open - 1)) {
        if (c != '-' && c != '_') label += detail::ascii_lower(c);
    }
    return label;
}

/// Only these, so that a file means the same on every system. Shift_JIS is taken as Windows writes it, with `\` for
/// 0x5c.
std::optional<CodePage> code_page_of(const std::string& label) {
    struct Alias {
        std::string_view label;
        unsigned number;
        const char* name;
    };
    static constexpr std::array<Alias, 11> aliases{{{"shiftjis", 932, "CP932"},
                                                    {"sjis", 932, "CP932"},
                                                    {"xsjis", 932, "CP932"},
                                                    {"windows31j", 932, "CP932"},
                                                    {"eucjp", 20932, "EUC-JP"},
                                                    {"gbk", 936, "CP936"},
                                                    {"gb2312", 936, "CP936"},
                                                    {"euckr", 949, "CP949"},
                                                    {"big5", 950, "CP950"},
                                                    {"koi8r", 20866, "KOI8-R"},
                                                    {"latin1", 28591, "ISO-8859-1"}}};
    for (const Alias& alias : aliases) {
        if (alias.label == label) return CodePage{alias.number, alias.name};
    }
    for (const unsigned page : {874U, 932U, 936U, 949U, 950U, 1250U, 1251U, 1252U, 1253U, 1254U, 1257U}) {
        const std::string digits = std::to_string(page);
        if (label == "windows" + digits || label == "cp" + digits) return CodePage{page, "CP" + digits};
    }
    for (const unsigned part : {1U, 2U, 3U, 4U, 5U, 6U, 7U, 8U, 9U, 13U, 15U}) {
        const std::string digits = std::to_string(part);
        if (label == "iso8859" + digits) return CodePage{28590 + part, "ISO-8859-" + digits};
    }
    return std::nullopt;
}

std::string to_utf16(std::string_view text, bool is_big_endian) {
    std::string bytes;
    const auto add = [&](std::int32_t unit) {
        bytes +=
            {static_cast<char>(unit >> (is_big_endian ? 8 : 0)), static_cast<char>(unit >> (is_big_endian ? 0 : 8))};
    };
    for (std::size_t at = 0; at < text.size();) {
        const std::int32_t code = detail::decode_utf8(text.data(), text.size(), at);
        if (code > 0xffff) add(0xd800 | (code - 0x10000) >> 10);
        add(code > 0xffff ? 0xdc00 | (code & 0x3ff) : code);
    }
    return bytes;
}

/// With the line end that comes first in `model`.
std::string with_line_ends_of(std::string_view model, std::string_view text) {
    const std::string_view from_first = model.substr(std::min(model.find_first_of("\r\n"), model.size()));
    const std::string_view line_end =
        from_first.starts_with("\r\n") ? "\r\n" : (from_first.starts_with('\r') ? "\r" : "\n");
    std::string result;
    for (const char& c : text) result += c == '\n' ? line_end : std::string_view(&c, 1);
    return result;
}

}  // namespace

std::string decode_file(std::string_view bytes) {
    const std::string label = declared_encoding(bytes);
    // An editor that saves as UTF-8 leaves the declaration as it was.
    const std::optional<CodePage> page =
        label.empty() || detail::is_valid_utf8(bytes) ? std::nullopt : code_page_of(label);
    const std::optional<std::string> converted = page ? utf8_from(*page, bytes) : std::nullopt;
    return detail::decode_text(converted ? std::string_view(*converted) : bytes);
}

std::optional<std::string> encode_like(std::string_view original, std::string_view text) {
    const std::string before = detail::to_utf8(original);
    const std::string after = with_line_ends_of(before, text);
    for (const std::string& mark : {std::string(), std::string(utf8_mark)}) {
        if (mark + before == original) return mark + after;
        for (const bool is_big_endian : {false, true}) {
            if (to_utf16(mark + before, is_big_endian) == original) return to_utf16(mark + after, is_big_endian);
        }
    }
    return std::nullopt;
}

}  // namespace migoi::core
