// Classes of ASCII characters, whatever the locale. Each takes a byte or a code point.
#pragma once
#include <algorithm>
#include <cstdint>
#include <string_view>

namespace migoi::core {

inline bool is_digit(std::int32_t code) { return code >= '0' && code <= '9'; }
inline bool is_letter(std::int32_t code) { return (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z'); }
inline bool is_word_start(std::int32_t code) { return is_letter(code) || code == '_'; }
inline bool is_word_part(std::int32_t code) { return is_word_start(code) || is_digit(code); }

/// Whether it is spelled like a name, in a script and in C++.
inline bool is_word(std::string_view text) {
    return !text.empty() && is_word_start(text.front()) && std::ranges::all_of(text, is_word_part);
}

}  // namespace migoi::core
