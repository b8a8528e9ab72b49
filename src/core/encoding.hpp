// From a file's bytes to text, and back.
#pragma once
#include <optional>
#include <string>
#include <string_view>

namespace migoi::core {

/// UTF-8 without a byte-order mark, in which each line ends in LF. XML that is not UTF-8 is converted from the encoding
/// that it declares. All other bytes stay, so that they do no harm in a comment, and a reader can refuse them
/// elsewhere.
std::string decode_file(std::string_view bytes);

/// `text` with the byte-order mark, the UTF-16 and the line ends of the script `original`.
/// Nothing if that is damaged UTF-16, whose text lacks some of its bytes.
std::optional<std::string> encode_like(std::string_view original, std::string_view text);

}  // namespace migoi::core
