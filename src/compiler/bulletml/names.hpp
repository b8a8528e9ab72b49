#pragma once
#include "compiler/bulletml/pattern.hpp"

namespace migoi::compiler::bulletml {

/// A distinct identifier for each definition: its kind, then its label or else its line, as in `action_top` and
/// `bullet_on_line_12`.
std::vector<std::string> routine_names(const Pattern& pattern);

}  // namespace migoi::compiler::bulletml
