// Between bytecode as the compiler writes it and packages hold it, and as the interpreter runs it.
#pragma once
#include "core/bytecode.hpp"

namespace migoi::vm {

/// Measures jumps in bytes, gives divisions by constants their multipliers, and puts forms in place of instructions.
/// The debug configuration gets no forms, so that there each instruction stands alone and works on the registers.
core::Bytecode prepared(core::Bytecode bytecode);

/// Gives bytecode that means the same, and that can be edited and prepared again.
core::Bytecode unprepared(core::Bytecode bytecode);

}  // namespace migoi::vm
