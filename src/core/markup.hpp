// The characters that XML and JSON do not accept.
#pragma once
#include <string>
#include <string_view>

namespace migoi::core {

/// Makes non-breaking and full-width spaces between a tag's attributes plain. Every byte keeps its offset.
void blank_spaces_in_xml(std::string& text);

/// The same for the spaces outside strings.
void blank_spaces_in_json(std::string& text);

/// What XML 1.0 cannot hold, even as a reference, becomes U+FFFD.
std::string fit_for_xml(std::string_view text);

}  // namespace migoi::core
