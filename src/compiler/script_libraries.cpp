#include "compiler/script_libraries.hpp"

#include <array>

namespace migoi::compiler {

std::span<const ScriptLibrary> script_libraries() {
    static constexpr std::array libraries{
#include "script_libraries.inc"
    };
    return libraries;
}

}  // namespace migoi::compiler
