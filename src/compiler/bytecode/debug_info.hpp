// Where a debugger can stop in its own bytecode, and where it then finds the locals.
#pragma once
#include "core/bytecode.hpp"

namespace migoi::compiler {

/// An instruction that does nothing, and whose `x` is its number among the probes.
struct Probe {
    enum class Kind : std::uint8_t {
        statement,  ///< Before a line's first statement, and as a loop goes round.
        entry,      ///< The first in each routine, and in each turn of a state's body.
        back,       ///< After a call or a wait.
    };

    Kind kind = Kind::statement;
    std::uint32_t routine = 0;
    std::uint32_t instruction = 0;
    std::uint32_t line = 0;
};

/// A local that is in scope during the instructions `from..to`.
struct LocalInfo {
    std::string name;
    std::uint32_t type = core::none;
    std::uint32_t from = 0;
    std::uint32_t to = core::none;
    std::uint32_t kept_until = core::none;  ///< From here on, a wait may have cost it its register.
    bool is_in_frame = false;
    core::Register base = 0;  ///< Holds the address that `offset` counts from, unless that is the frame.
    std::uint32_t offset = 0;
    bool is_writable = false;
    bool is_me = false;
};

struct RoutineScopes {
    std::vector<LocalInfo> locals;     ///< In the order of their declarations.
    std::uint32_t entry = core::none;  ///< The instruction of its first probe.
    core::Register frame = 0;          ///< Holds its own, once a local lies there.

    // For a branch, `defer` or filter.
    std::uint32_t outer = core::none;
    std::uint32_t written_at = 0;  ///< An instruction of `outer`.
};

struct DebugInfo {
    std::vector<Probe> probes;
    std::vector<RoutineScopes> routines;
};

}  // namespace migoi::compiler
