#pragma once
#include "compiler/ir/tree.hpp"

namespace migoi::compiler {

/// Whether control can run off the end of the statements. With `trusts_enums`, a `switch` that lists every member of
/// an enum always takes one of its cases.
bool can_complete(const ir::Block& statements, bool trusts_enums);

}  // namespace migoi::compiler
