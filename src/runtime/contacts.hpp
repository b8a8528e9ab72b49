#pragma once
#include "runtime/world.hpp"

namespace migoi::runtime {

/// The contact phase of a step. It judges by where the bodies are as it begins, and goes oldest first on both sides.
void send_touches(World& world);

}  // namespace migoi::runtime
