// Makes a program of bytecode.
#pragma once
#include "core/bytecode.hpp"
#include "core/result.hpp"
#include "runtime/program.hpp"

namespace migoi::vm {

Result<std::shared_ptr<const runtime::Program>> load_bytecode(std::shared_ptr<const core::Description> description,
                                                              core::Bytecode bytecode);

}  // namespace migoi::vm
