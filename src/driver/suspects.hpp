// From a value in a world to the script lines that may have set it.
#pragma once
#include "compiler/compiler.hpp"

namespace migoi::driver {

struct Suspect {
    std::string file;
    std::uint32_t line = 0;

    auto operator<=>(const Suspect&) const = default;  // NOLINT(modernize-use-nullptr): the 0 is the compiler's own.
};

/// The first few lines that change the variable, body property or local which `path` leads to, in order of file and
/// line. `path` is as `migoi inspect` writes it. Locals and properties are known by their names alone.
std::vector<Suspect> lines_that_set(const compiler::Compilation& compilation, std::string_view path);

}  // namespace migoi::driver
