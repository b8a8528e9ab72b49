#pragma once
#include "compiler/shot/line.hpp"

namespace migoi::compiler::shot {

/// Reads as much of the line as makes one formula.
Formula read_formula(Line& line);

/// A name, or `gl.` and a name.
Formula read_variable(Line& line);

Formula operation(Name sign, Formula left, Formula right);

}  // namespace migoi::compiler::shot
