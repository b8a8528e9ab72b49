#include "runtime/bodies.hpp"

#include <array>

#include <migoi/detail/entities.hpp>

#include "runtime/budget.hpp"
#include "runtime/entities.hpp"
#include "runtime/faults.hpp"
#include "runtime/kernels.hpp"
#include "runtime/neighbours.hpp"
#include "runtime/steering.hpp"
#include "runtime/wheel.hpp"

namespace migoi::runtime {
namespace {

template <class Visit>
void for_each_column(Memory& memory, Visit visit) {
#define MIGOI_VISIT_COLUMN(name, Type, script_type) visit(memory.bodies.name);
    MIGOI_BODY_PROPERTIES(MIGOI_VISIT_COLUMN)
#undef MIGOI_VISIT_COLUMN
    visit(memory.body_slots);
}

/// Takes the memory for all columns and hands it back, so that they find it free and none is left behind.
void grow_columns(World& world) {
    Memory& memory = world.memory;
    const std::uint32_t capacity = std::max(first_capacity, memory.body_capacity * 2);
    std::array<std::pair<void*, std::size_t>, sizeof memory.bodies / sizeof(void*) + 1> pieces{};
    std::size_t taken = 0;
    const bool has_all = has_memory_for([&] {
        for_each_column(memory, [&](auto* column) {
            const std::size_t bytes = capacity * sizeof *column;
            pieces.at(taken) = {world.arena.allocate(bytes), bytes};
            ++taken;
        });
        grow_steering(world, capacity);
    });
    for (const auto& [piece, bytes] : std::span(pieces).first(taken)) world.arena.release(piece, bytes);
    if (!has_all) throw std::bad_alloc();
    for_each_column(
        memory, [&](auto*& column) { regrow(world.arena, column, memory.body_rows, memory.body_capacity, capacity); });
    memory.body_capacity = capacity;
}

/// There is room for it.
std::uint32_t add_row(World& world) {
    Memory& memory = world.memory;
    for_each_column(memory, [&](auto* column) { column[memory.body_rows] = {}; });
    return memory.body_rows++;
}

void swap_rows(Memory& memory, std::uint32_t first, std::uint32_t second) {
    if (first == second) return;
    for_each_column(memory, [&](auto* column) { std::swap(column[first], column[second]); });
    swap_steering(memory, first, second);
    memory.entities[memory.body_slots[first]].body = first;
    memory.entities[memory.body_slots[second]].body = second;
}

void hold_row(Memory& memory, std::uint32_t row, bool held) {
    if (held && row < memory.moving_rows) swap_rows(memory, row, --memory.moving_rows);
    if (!held && row >= memory.moving_rows) swap_rows(memory, row, memory.moving_rows++);
}

void find_expired(World& world) {
    const Memory& memory = world.memory;
    for (std::uint32_t row = 1; row < memory.moving_rows; ++row) {
        if (memory.bodies.age[row] > 1) world.scratch_entities.push_back(memory.entity_at(memory.body_slots[row]));
    }
    std::ranges::sort(world.scratch_entities, {}, [&](Entity entity) { return memory.entities[entity.slot].serial; });
}

void release_launched(Memory& memory) {
    for (std::uint32_t row = memory.moving_rows; row < memory.body_rows; ++row) {
        memory.entities[memory.body_slots[row]].launching = false;
        update_body_hold(memory, memory.body_slots[row]);
    }
}

}  // namespace

void reserve_null_body(World& world) {
    grow_columns(world);
    world.memory.moving_rows = add_row(world) + 1;
}

std::uint32_t add_body(Context& level, std::uint32_t slot) {
    if (slot == 0) {
        report_fault(level, detail::Fault::null_handle);
        return 0;
    }
    World& world = world_of(level);
    Memory& memory = world.memory;
    if (memory.body_rows == memory.body_capacity && !gets_memory(level, [&] { grow_columns(world); })) return 0;
    const std::uint32_t row = add_row(world);
    memory.entities[slot].body = row;
    memory.body_slots[row] = slot;
    update_body_hold(memory, slot);
    return memory.entities[slot].body;
}

void remove_body(Memory& memory, std::uint32_t slot) {
    const std::uint32_t& row = memory.entities[slot].body;
    if (row == 0) return;
    stop_steering(memory, row);
    hold_row(memory, row, true);
    swap_rows(memory, row, --memory.body_rows);
}

bool launch(Context& level, Entity entity) {
    Memory& memory = world_of(level).memory;
    const std::uint32_t slot = detail::is_alive(memory, entity) ? entity.slot : 0;
    if (memory.entities[slot].body == 0 && add_body(level, slot) == 0) return false;
    const bool has_moved = memory.turns_taken == core::none;
    memory.entities[slot].launching = !has_moved;
    update_body_hold(memory, slot);
    // Between steps only the record may change, since no save holds the wheel and tidying makes it anew.
    if (memory.turns_taken != 0) put_off_turns(world_of(level), slot);
    return true;
}

void put_off_launched(World& world) {
    const Memory& memory = world.memory;
    for (std::uint32_t row = memory.moving_rows; row < memory.body_rows; ++row) {
        const std::uint32_t slot = memory.body_slots[row];
        if (memory.entities[slot].launching) put_off_turns(world, slot);
    }
}

void update_body_hold(Memory& memory, std::uint32_t slot) {
    const EntityRecord& record = memory.entities[slot];
    if (record.body != 0) hold_row(memory, record.body, record.paused || record.launching);
}

void move_bodies(World& world) {
    Memory& memory = world.memory;
    const detail::BodyColumns& bodies = memory.bodies;
    forget_positions(world);
    kernels().integrate(&bodies.pos->x, &bodies.vel->x, &bodies.acc->x, std::size_t{memory.moving_rows} * 3);
    // Those that there is no memory to list expire in a later frame.
    if (kernels().grow_older(bodies.age, bodies.aging, memory.moving_rows) &&
        !gets_memory(world.ground(), [&] { find_expired(world); }))
        world.scratch_entities.clear();
    release_launched(memory);
    for (const Entity entity : world.scratch_entities) {
        begin_next_resume(world);
        destroy_entity(world.ground(), entity);
        free_dead_entities(world);
    }
    world.scratch_entities.clear();
}

}  // namespace migoi::runtime
