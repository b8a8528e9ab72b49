// Bodies: one column for each property, with the moving rows first so that motion is a plain loop.
#pragma once
#include "runtime/world.hpp"

namespace migoi::runtime {

void reserve_null_body(World& world);

/// Gives the new row, or 0 after a fault.
std::uint32_t add_body(Context& level, std::uint32_t slot);
void remove_body(Memory& memory, std::uint32_t slot);

/// Keeps an entity's body still until the next step. False after a fault.
bool launch(Context& level, Entity entity);

/// Once a step knows whose turns are due: puts off those of the entities that were launched before it.
void put_off_launched(World& world);

/// Moves an entity's row among the moving or the held ones, as its record now requires.
void update_body_hold(Memory& memory, std::uint32_t slot);

/// The motion phase of a step, with the destruction of what has grown too old.
void move_bodies(World& world);

}  // namespace migoi::runtime
