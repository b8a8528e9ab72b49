// Recognises a world in which no script will run again unless the game acts.
#pragma once
#include "runtime/world.hpp"

namespace migoi::driver {

/// True if no fiber or track waits for time to pass, and no body can touch another or grow too old.
bool is_stalled(const runtime::World& world);

/// `file:line` of the innermost wait of a strand.
std::string waiting_place(const runtime::World& world, runtime::StrandId strand);

}  // namespace migoi::driver
