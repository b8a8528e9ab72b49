// Small questions about the characters of a pattern.
#pragma once
#include <algorithm>
#include <string>
#include <string_view>

#include <migoi/detail/text.hpp>

namespace migoi::compiler::pattern {

/// Text of unknown encoding as one line of valid UTF-8, cut to at most `most_characters`.
inline std::string printable(std::string_view text, std::size_t most_characters = 60) {
    return detail::printable(text, most_characters);
}

/// Without the spaces, tabs and line breaks at its ends.
inline std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\n"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\n") + 1);
}

}  // namespace migoi::compiler::pattern
