// Reads the C++ of `extern model`s, which goes into the generated module as it is.
#pragma once
#include "compiler/compiler.hpp"

namespace migoi::compiler {

/// Sets the unit's `cpp_files`. One that is missing is left out: the interpreter needs only the built module.
void read_cpp_files(const Inputs& inputs, const std::string& script_path, ast::Unit& unit);

}  // namespace migoi::compiler
