#include "core/markup.hpp"

#include <algorithm>
#include <array>

#include <migoi/detail/string_lib.hpp>

#include "core/characters.hpp"

namespace migoi::core {
namespace {

/// Gives the offset after the space or the byte at `at`.
std::size_t blank_one(std::string& text, std::size_t at) {
    const std::size_t length = space_length(std::string_view(text).substr(at));
    std::fill_n(text.data() + at, length, ' ');
    return at + std::max<std::size_t>(length, 1);
}

std::size_t offset_after(std::string_view text, std::string_view mark, std::size_t from) {
    return std::min(text.find(mark, from), text.size()) + mark.size();
}

/// Gives the offset after the tag, comment or section that begins at `at`.
std::size_t blank_tag(std::string& text, std::size_t at) {
    const std::string_view all = text;
    if (all.substr(at).starts_with("<!--")) return offset_after(all, "-->", at);
    if (all.substr(at).starts_with("<![CDATA[")) return offset_after(all, "]]>", at);
    for (++at; at < all.size() && all[at] != '>' && all[at] != '<';)
        at = all[at] == '"' || all[at] == '\'' ? offset_after(all, all.substr(at, 1), at + 1) : blank_one(text, at);
    return at;
}

}  // namespace

void blank_spaces_in_xml(std::string& text) {
    for (std::size_t at = text.find('<'); at != std::string::npos;) at = text.find('<', blank_tag(text, at));
}

void blank_spaces_in_json(std::string& text) {
    bool is_in_string = false;
    for (std::size_t at = 0; at < text.size();) {
        if (text[at] == '"') is_in_string = !is_in_string;
        at = is_in_string ? at + (text[at] == '\\' ? 2 : 1) : blank_one(text, at);
    }
}

std::string fit_for_xml(std::string_view text) {
    std::string fit;
    for (std::size_t at = 0; at < text.size();) {
        const std::int32_t code = detail::decode_utf8(text.data(), text.size(), at);
        const bool is_allowed =
            code >= ' ' ? code != 0xfffe && code != 0xffff : code == '\t' || code == '\n' || code == '\r';
        std::array<char, 4> bytes{};
        fit.append(bytes.data(), detail::encode_utf8(is_allowed ? code : detail::replacement_character, bytes.data()));
    }
    return fit;
}

}  // namespace migoi::core
