// Faults that are put into a program after the compiler has made it, to show that the comparison finds them.
#pragma once
#include "driver/module_source.hpp"

namespace migoi::testing {

/// Each of these does nothing unless `bug` is one of its own.
void plant_in_ir(std::string_view bug, const compiler::Compilation& compilation);
void plant_in_bytecode(std::string_view bug, core::Bytecode& bytecode);
void plant_in_cpp(std::string_view bug, driver::ModuleSource& module);

}  // namespace migoi::testing
