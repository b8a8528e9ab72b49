// The rules of `@header`, which lets a static module call a function of the game's directly.
#pragma once
#include "compiler/ir/program.hpp"
#include "compiler/syntax/diagnostics.hpp"

namespace migoi::compiler {

/// Gives `routine`, whose signature is known, what the attribute of its declaration says.
void apply_header(const ast::Decl& decl, ir::Routine& routine, Diagnostics& diagnostics);

}  // namespace migoi::compiler
