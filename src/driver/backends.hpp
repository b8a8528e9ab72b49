// From a compilation without errors to a program that runs.
#pragma once
#include "driver/library_cache.hpp"
#include "runtime/program.hpp"

namespace migoi::driver {

using ProgramPointer = std::shared_ptr<const runtime::Program>;

Result<ProgramPointer> load_interpreted(const compiler::Compilation& compilation, Config config);

/// The bytes that `migoi::load_package` reads.
Result<std::string> make_package(const compiler::Compilation& compilation, Config config);

/// Generates the module `name`, builds it unless the cache has it, and loads it.
Result<ProgramPointer> load_native(const compiler::Compilation& compilation, const std::string& name,
                                   const BuildSettings& settings);

}  // namespace migoi::driver
