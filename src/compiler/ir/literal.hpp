#pragma once
#include "compiler/ir/program.hpp"

namespace migoi::compiler::ir {

/// The value as plain data, if it takes no code to work out.
std::optional<core::Literal> literal_of(const Expr& value);

}  // namespace migoi::compiler::ir
