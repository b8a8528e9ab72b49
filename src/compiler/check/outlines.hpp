// The members of an `extern model` that are written in C++.
#pragma once
#include "compiler/check/checker.hpp"

namespace migoi::compiler {

/// Gives the routine the variables, waits, branches and `defer`s that its outline declares, and a body that faults:
/// that is what runs if the module with its real code is missing.
void check_outline(Checker& checker, ir::Routine& routine, const ast::Decl& decl, const Where& where);

}  // namespace migoi::compiler
