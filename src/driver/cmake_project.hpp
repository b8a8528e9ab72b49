// A native module as a CMake project of its own.
#pragma once
#include "driver/module_source.hpp"
#include "driver/templates.hpp"
#include "driver/toolchain.hpp"

namespace migoi::driver {

/// Writes the module and a `CMakeLists.txt` that builds it from Migoi's headers alone, by default as `config` and
/// `tuning` say. See `write_owned_files` for what it replaces and removes.
Result<Done> write_cmake_project(const ModuleSource& module, Config config, Tuning tuning, const Templates& templates,
                                 const fs::path& folder);

}  // namespace migoi::driver
