#pragma once
#include "runtime/world.hpp"

namespace migoi::runtime {

/// The script phase of a step: gives every due track and fiber its turn, oldest first.
void run_due_fibers(World& world);

}  // namespace migoi::runtime
