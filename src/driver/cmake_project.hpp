// A native module as a CMake project of its own.
#pragma once
#include "driver/config.hpp"
#include "driver/module_source.hpp"

namespace migoi::driver {

/// Writes the module and a `CMakeLists.txt` that builds it from Migoi's headers alone, by default in `config`.
/// Refuses a folder whose `CMakeLists.txt` somebody else wrote.
Result<Done> write_cmake_project(const ModuleSource& module, Config config, const fs::path& folder);

}  // namespace migoi::driver
