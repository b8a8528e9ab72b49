// The code that an edit has changed.
#pragma once
#include "core/bytecode.hpp"

namespace migoi::core {

/// Takes a program's bytecode from one version to the next. A direct call cannot leave the bytecode that it is in. So
/// with a routine that has changed come all that lead to it by such calls, and with each routine all that it calls.
struct Patch {
    /// What the two versions have in common.
    enum class Keeps : std::uint8_t {
        nothing,       ///< The patch has every routine.
        declarations,  ///< But routines have other numbers, since a branch, `defer` or filter has come or gone.
        numbers,       ///< And the declarations.
    };

    Keeps keeps = Keeps::nothing;
    Bytecode bytecode;
    std::vector<std::uint32_t> numbers;  ///< The program's number for each of the bytecode's routines.
};

}  // namespace migoi::core
