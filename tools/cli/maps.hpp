// What the commands that take a Tiled map have in common.
#pragma once
#include <migoi/tiled.hpp>

#include "cli/scripts.hpp"

namespace migoi::cli {

/// Where a map's files and images may lie: the folder of the scripts at `scripts`, then `roots`.
std::vector<fs::path> project_folders(const fs::path& scripts, const std::vector<fs::path>& roots);

Result<tiled::Map> read_map(const fs::path& map, const std::vector<fs::path>& folders);
void warn_about_map(const std::string& warning, Console console);

/// A program with none of its externs bound, to ask about its models.
Result<Program> program_to_reflect(const compiler::Compilation& compilation);

}  // namespace migoi::cli
