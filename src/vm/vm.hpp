// Makes a program of bytecode.
#pragma once
#include "core/bytecode.hpp"
#include "core/result.hpp"
#include "runtime/program.hpp"

namespace migoi::vm {

struct Image;

/// `numbers` has the program's for each of the bytecode's routines.
Result<std::shared_ptr<Image>> load_image(std::shared_ptr<const core::Description> description, core::Bytecode bytecode,
                                          std::vector<std::uint32_t> numbers);

Result<std::shared_ptr<const runtime::Program>> load_bytecode(std::shared_ptr<const core::Description> description,
                                                              core::Bytecode bytecode);

}  // namespace migoi::vm
