// The tool's side of `migoi_add_module`. `cmake/migoi-modules.cmake` says what the units are for.
#pragma once
#include "driver/module_source.hpp"

namespace migoi::driver {

/// Writes the module into `output`, and into `folder` the units that its `units.txt` lists, with `module.cpp` and
/// `rest.cpp`. Then renews `stamp`, and writes `stamp.d`, by which that depends on the files that were `looked_for`.
Result<Done> write_cmake_units(const ModuleSource& module, const fs::path& output, const fs::path& folder,
                               std::span<const fs::path> looked_for);

}  // namespace migoi::driver
