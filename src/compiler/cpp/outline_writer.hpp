// Spells the outline of a routine that is moving from script to C++.
#pragma once
#include "compiler/cpp/extern_names.hpp"

namespace migoi::compiler::cpp {

/// The routine, then all that is written in it.
std::vector<ir::Routine*> family_of(ir::Routine& root);

/// Why no outline can describe the routine. Empty if one can.
std::string obstacle_to_outline(ir::Routine& root, const Awaited& tasks);

/// Gives each wait a label and each variable in a frame a name of its own, as an outline needs.
void name_for_outline(ir::Routine& root, const Awaited& tasks);

/// The lines between its braces, without their margin.
std::vector<std::string> outline_of(const ir::Routine& root, const Awaited& tasks);

}  // namespace migoi::compiler::cpp
