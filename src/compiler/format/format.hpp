// The one layout of source text.
#pragma once
#include "compiler/syntax/diagnostics.hpp"

namespace migoi::compiler {

/// Sets the indentation, the spaces between tokens and the blank lines of a script. It breaks and joins no line, since
/// a few rules of the syntax look at where lines begin. Nothing if the script has syntax errors, which it reports.
std::optional<std::string> format_script(const Sources& sources, std::uint32_t file, Diagnostics& diagnostics);

/// Sets the indentation and the blank lines of a `.shot` file.
std::optional<std::string> format_shot(const Sources& sources, std::uint32_t file, Diagnostics& diagnostics);

}  // namespace migoi::compiler
