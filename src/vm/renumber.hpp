// Fits bytecode to a description that numbers things otherwise.
#pragma once
#include "core/bytecode.hpp"
#include "core/merge.hpp"

namespace migoi::vm {

/// `to` leads to `program`. The bytecode's own list of routines stays as it is.
void renumber(core::Bytecode& bytecode, const core::Renumbering& to, const core::Description& program);

/// Makes that list the one of `program`, which has all that have code or are called, in the same order.
void drop_routines(core::Bytecode& bytecode, const core::Renumbering& to);

}  // namespace migoi::vm
