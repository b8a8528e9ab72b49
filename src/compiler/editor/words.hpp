// Small questions about text.
#pragma once
#include <algorithm>
#include <initializer_list>

#include <migoi/detail/text.hpp>

#include "compiler/pattern/text.hpp"
#include "compiler/syntax/source.hpp"
#include "core/ascii.hpp"

namespace migoi::compiler::editor {

using core::is_digit;
using core::is_word;
using core::is_word_part;
using pattern::trimmed;

inline bool is_same_word(std::string_view left, std::string_view right) {
    return std::ranges::equal(left, right, {}, detail::ascii_lower, detail::ascii_lower);
}

inline bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

/// The letters and digits on both sides of the offset, as a span of file 0.
inline Span word_around(std::string_view text, std::uint32_t offset) {
    Span word{0, offset, offset};
    while (word.begin > 0 && is_word_part(text[word.begin - 1])) --word.begin;
    while (word.end < text.size() && is_word_part(text[word.end])) ++word.end;
    return word;
}

inline std::string_view part_of(std::string_view text, Span span) {
    return text.substr(span.begin, span.end - span.begin);
}

/// What `decode_text` turns into just this text, whatever it begins with.
inline std::string as_bytes(std::string_view text) { return std::string("\xef\xbb\xbf").append(text); }

inline std::uint32_t line_start(std::string_view text, std::uint32_t offset) {
    return static_cast<std::uint32_t>(text.substr(0, offset).rfind('\n') + 1);
}

inline std::uint32_t line_end(std::string_view text, std::uint32_t offset) {
    return static_cast<std::uint32_t>(std::min(text.find('\n', offset), text.size()));
}

/// Each is trimmed. A separator at the very end is followed by none.
inline std::vector<std::string> pieces_of(std::string_view text, std::string_view separator) {
    std::vector<std::string> pieces;
    for (std::size_t from = 0; from < text.size();) {
        const std::size_t to = std::min(text.find(separator, from), text.size());
        pieces.emplace_back(trimmed(text.substr(from, to - from)));
        from = to + separator.size();
    }
    return pieces;
}

inline std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
    std::string all;
    for (const std::string& part : parts) all.append(&part != parts.data() ? separator : "").append(part);
    return all;
}

}  // namespace migoi::compiler::editor
