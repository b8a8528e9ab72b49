// Where a suspended routine goes on after an edit, and with which of its locals.
#pragma once
#include "runtime/live/names.hpp"

namespace migoi::runtime::live {

struct WaitMatch {
    std::string failure;  ///< Why the routine cannot go on. Empty if it can.
    OneBased wait = 0;
    std::vector<std::uint32_t> slots;  ///< For each saved local. `core::none` if nothing needs it any more.
    bool lacks_result = false;         ///< It can go on only if the wait's result is still to come.
    bool lacks_me = false;
};

/// One for a routine that has not begun, and then one for each saved wait.
std::vector<WaitMatch> match_waits(const SavedRoutine& saved, const core::RoutineInfo& routine,
                                   const core::Description& description, const ProgramNames& names);

}  // namespace migoi::runtime::live
