// Makes a program of a native module.
#pragma once
#include "runtime/program.hpp"
#include "runtime/shared_library.hpp"

namespace migoi::runtime {

/// `owner` keeps the module's code in memory. A statically linked module needs none.
Result<std::shared_ptr<const Program>> load_module(const detail::Module& module,
                                                   std::shared_ptr<const void> owner = {});

Result<std::shared_ptr<const Program>> load_module(const SharedLibrary& library, const std::string& name);

}  // namespace migoi::runtime
