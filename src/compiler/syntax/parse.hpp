#pragma once
#include "compiler/syntax/ast.hpp"
#include "compiler/syntax/diagnostics.hpp"

namespace migoi::compiler {

/// Always gives a tree. What could not be parsed is reported, and is `invalid` or absent in it.
ast::Unit parse(const Sources& sources, std::uint32_t file, Diagnostics& diagnostics);

}  // namespace migoi::compiler
