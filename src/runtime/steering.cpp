#include "runtime/steering.hpp"

#include <migoi/detail/entities.hpp>
#include <migoi/detail/trigonometry.hpp>

#include "runtime/bodies.hpp"
#include "runtime/faults.hpp"
#include "runtime/kernels.hpp"

namespace migoi::runtime {
namespace {

constexpr std::uint32_t lanes = SteeringBlock::lanes;
static_assert(first_capacity % lanes == 0);

std::int32_t& frames_left(const Memory& memory, std::uint32_t row) {
    return memory.steering[row / lanes].frames_left[row % lanes];
}

MIGOI_INLINE void store(const Memory& memory, std::uint32_t row, const Steering& steering) {
#define MIGOI_STORE(name, Type, script_type) memory.steering[row / lanes].name[row % lanes] = steering.name;
    MIGOI_STEERING_PROPERTIES(MIGOI_STORE)
#undef MIGOI_STORE
}

MIGOI_INLINE void make_blocks_once(World& world) {
    Memory& memory = world.memory;
    if (memory.steering == nullptr) [[unlikely]]
        regrow(world.arena, memory.steering, 0, 0, memory.body_capacity / lanes);
}

MIGOI_INLINE void replace(Memory& memory, std::uint32_t row, const Steering& steering) {
    if (frames_left(memory, row) == 0) ++memory.steered_rows;
    store(memory, row, steering);
}

MIGOI_INLINE std::int32_t units_of(double degrees) {
    constexpr double full_turn = 360;
    constexpr double most_degrees = 0x1p18 * full_turn;
    if (!(lib::abs(degrees) < most_degrees)) [[unlikely]]
        degrees = lib::is_finite(degrees) ? lib::fmod(degrees, full_turn) : 0;
    return static_cast<std::int32_t>(detail::math::low_bits(degrees * (units_per_turn / full_turn)));
}

}  // namespace

bool steer(Context& level, Entity entity, std::int32_t frames, const detail::Course& last, const detail::Course& step) {
    World& world = world_of(level);
    std::uint32_t row = detail::record_of(world.memory, entity).body;
    if (row == 0) row = add_body(level, detail::slot_of(entity));
    if (row == 0 || frames <= 0) return row != 0;
    if (!gets_memory(level, [&] { make_blocks_once(world); })) return false;
    // A direction that is no number gives no velocity.
    const double speed = lib::is_finite(last.direction) ? last.speed : detail::math::not_a_number;
    replace(world.memory, row,
            {frames, units_of(last.direction), units_of(step.direction), static_cast<float>(speed),
             static_cast<float>(step.speed), last.drift.x, step.drift.x, last.drift.y, step.drift.y});
    return true;
}

Steering steering_of(const Memory& memory, std::uint32_t row) {
    if (memory.steered_rows == 0 || frames_left(memory, row) == 0) return {};
#define MIGOI_LOAD(name, Type, script_type) memory.steering[row / lanes].name[row % lanes],
    return {MIGOI_STEERING_PROPERTIES(MIGOI_LOAD)};
#undef MIGOI_LOAD
}

void set_steering(World& world, std::uint32_t row, const Steering& steering) {
    if (steering.frames_left <= 0) return stop_steering(world.memory, row);
    make_blocks_once(world);
    replace(world.memory, row, steering);
}

void grow_steering(World& world, std::uint32_t new_capacity) {
    Memory& memory = world.memory;
    const std::uint32_t blocks = memory.body_capacity / lanes;
    if (memory.steering != nullptr) regrow(world.arena, memory.steering, blocks, blocks, new_capacity / lanes);
}

void swap_steering(Memory& memory, std::uint32_t first, std::uint32_t second) {
    if (memory.steered_rows == 0 || (frames_left(memory, first) == 0 && frames_left(memory, second) == 0)) return;
    const Steering of_first = steering_of(memory, first);
    store(memory, first, steering_of(memory, second));
    store(memory, second, of_first);
}

void stop_steering(Memory& memory, std::uint32_t row) {
    if (memory.steered_rows == 0 || frames_left(memory, row) == 0) return;
    frames_left(memory, row) = 0;
    --memory.steered_rows;
}

void steer_bodies(World& world) {
    Memory& memory = world.memory;
    if (memory.steered_rows != 0)
        memory.steered_rows -= kernels().steer(memory.steering, memory.bodies.vel, memory.moving_rows);
}

}  // namespace migoi::runtime
