// Writes the bytecode of many routines.
#pragma once
#include "compiler/bytecode/debug_info.hpp"
#include "compiler/ir/program.hpp"

namespace migoi::compiler {

/// `routines` are in the program's order, and include all that they call directly. With `debug_info` they are the
/// whole program, and the code gets a debugger's probes.
core::Bytecode code_routines(std::span<ir::Routine* const> routines, detail::Config config,
                             DebugInfo* debug_info = nullptr);

}  // namespace migoi::compiler
