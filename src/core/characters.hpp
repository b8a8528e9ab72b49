// The characters that keyboards, word processors and web pages put in the place of plain ones.
#pragma once
#include <cstdint>
#include <string>
#include <string_view>

namespace migoi::core {

/// The ASCII character that has been given another shape, or else the same. Every kind of space gives ` `.
std::int32_t plain_form(std::int32_t code);

/// With each character in its plain form.
std::string plain_text(std::string_view text);

inline bool is_curly_quote(std::int32_t code) { return code >= 0x2018 && code <= 0x201f; }

/// Where the first curly quote begins, or `npos`.
std::size_t find_curly_quote(std::string_view text);

inline constexpr std::string_view curly_quote_advice = "this is a curly quote; type a straight one: `\"`";

/// The bytes of the space, of any kind, that `text` begins with. A line break is none.
std::size_t space_length(std::string_view text);

/// Without the spaces of any kind and the line breaks at its start.
std::string_view without_leading_spaces(std::string_view text);

/// The same at both ends.
std::string_view without_outer_spaces(std::string_view text);

/// Whether the byte at `at` begins no UTF-8 character.
bool is_stray_byte(std::string_view text, std::size_t at);

}  // namespace migoi::core
