#pragma once
#include <memory>

#include "compiler/ir/program.hpp"
#include "compiler/syntax/diagnostics.hpp"

namespace migoi::compiler {

/// Applies the language's rules, and gives the program with its effects inferred. Null if anything has been reported
/// as an error, also before the call.
std::shared_ptr<ir::Program> check(const Sources& sources, std::span<const ast::Unit> units, Diagnostics& diagnostics);

}  // namespace migoi::compiler
