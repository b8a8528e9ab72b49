#pragma once
#include "compiler/compiler.hpp"
#include "compiler/syntax/index.hpp"

namespace migoi::compiler {

/// Like the one in `compiler.hpp`, and enters the patterns' names in `index` unless that is null.
std::vector<ast::Unit> load_units(const Inputs& inputs, Sources& sources, Diagnostics& diagnostics, Index* index);

}  // namespace migoi::compiler
