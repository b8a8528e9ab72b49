// From a path that the user gave to the compiler's inputs.
#pragma once
#include "compiler/compiler.hpp"
#include "driver/files.hpp"

namespace migoi::driver {

/// A file stands for itself. A folder stands for the scripts and the BulletML below it, hidden ones aside, in the
/// order of their paths. The first root is that folder or the file's.
Result<compiler::Inputs> find_sources(const fs::path& path, const std::vector<fs::path>& more_roots = {});

/// The roots that the public API takes as text.
std::vector<fs::path> paths_of(const std::vector<std::string>& texts);

}  // namespace migoi::driver
