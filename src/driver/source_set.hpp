// Several paths as one program.
#pragma once
#include "driver/sources.hpp"

namespace migoi::driver {

/// All that `find_sources` gives for each path. Files are named from the innermost folder that holds every path, so two
/// of one name keep their folders. Imports are looked for there, then in each path's own root.
Result<compiler::Inputs> find_source_set(std::span<const fs::path> paths, const std::vector<fs::path>& more_roots);

}  // namespace migoi::driver
