// Hands events to waits and handlers. A handler that faults does not disturb its sender.
// The runtime sends its own events through `Api::send`, which the game's handlers wrap.
#pragma once
#include "runtime/world.hpp"

namespace migoi::runtime {

void send(Context& level, Entity sender, Entity target, std::uint32_t event, const void* value);
void broadcast(Context& level, Entity sender, std::uint32_t event, const void* value);

}  // namespace migoi::runtime
