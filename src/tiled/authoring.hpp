// What the `migoi` command does for those who make maps.
#pragma once
#include <migoi/tiled.hpp>

namespace migoi::tiled {

/// The warnings or the error that `spawn` would give for the properties. It runs no script.
Result<std::vector<std::string>> check(const Program& program, const Map& map);

/// The program's models with their `export` variables, as JSON for Tiled's Custom Types Editor to import.
std::string custom_types(const Program& program);
/// The same as XML for the Object Types Editor of Tiled before 1.9, without the variables that are structs.
std::string object_types(const Program& program);

}  // namespace migoi::tiled
