// Writes the bytecode of many routines.
#pragma once
#include "compiler/ir/program.hpp"
#include "core/bytecode.hpp"

namespace migoi::compiler {

/// `routines` are in the program's order, and include all that they call directly.
core::Bytecode code_routines(std::span<ir::Routine* const> routines, detail::Config config);

}  // namespace migoi::compiler
