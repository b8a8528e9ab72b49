#pragma once
#include "compiler/ir/tree.hpp"

namespace migoi::compiler {

/// Each has the paths of the one before, and more.
enum class Paths : std::uint8_t {
    written,        ///< A `switch` that lists every member of an enum always takes one of its cases.
    for_any_enum,   ///< An enum may hold a number that is none of its members.
    from_any_wait,  ///< A reload or a save may leave a routine at a wait that its code cannot reach.
};

/// Whether control can reach the end of the statements.
bool can_complete(const ir::Block& statements, Paths paths);

}  // namespace migoi::compiler
