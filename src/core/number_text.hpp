// Floating-point numbers to text and back, the same in every locale.
#pragma once
#include <cstddef>
#include <string>

namespace migoi::core {

/// Writes at most `detail::max_real_text` bytes and gives their number. With `detail::shortest_form` for `decimals`
/// it writes the fewest digits that read back as the same `float` (if `single`) or `double`.
std::size_t format_real(char* out, double value, bool single, int decimals);

std::string real_text(double value, bool single);

/// Reads a finite decimal number that fills the text. On failure `out` is left as it was.
bool parse_real(const char* text, std::size_t size, bool single, double& out);

}  // namespace migoi::core
