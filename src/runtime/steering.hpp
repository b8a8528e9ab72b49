// Steering changes a body's direction, speed and drift by equal steps for some frames, and sets its velocity from them.
// It lets a BulletML bullet's fiber sleep through a change. A world has no memory for it until the first use.
#pragma once
#include "runtime/steering_block.hpp"
#include "runtime/world.hpp"

namespace migoi::runtime {

/// See `lib::steer`. False after a fault.
bool steer(Context& level, Entity entity, std::int32_t frames, const detail::Course& last, const detail::Course& step);

Steering steering_of(const Memory& memory, std::uint32_t row);
void set_steering(World& world, std::uint32_t row, const Steering& steering);

// To keep up with the columns of the bodies.
void grow_steering(World& world, std::uint32_t new_capacity);
void swap_steering(Memory& memory, std::uint32_t first, std::uint32_t second);
void stop_steering(Memory& memory, std::uint32_t row);

/// The first phase of a step, before any script's turn.
void steer_bodies(World& world);

}  // namespace migoi::runtime
