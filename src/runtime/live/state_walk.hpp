// The one walk over a world's state. It sees no padding, capacities, addresses, constants or dead locals.
#pragma once
#include "runtime/live/image.hpp"
#include "runtime/world.hpp"

namespace migoi::runtime {

/// False inside a step or a callback, when part of the state lies on the C++ stack.
bool is_between_steps(const World& world);

/// Only between steps. The image has no `edition`, which only a save needs.
live::Image walk_state(const World& world);

}  // namespace migoi::runtime
