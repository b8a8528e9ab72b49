#include "runtime/strands.hpp"

#include "runtime/faults.hpp"
#include "runtime/wheel.hpp"

namespace migoi::runtime {
namespace {

constexpr std::uint32_t untidiness_allowed = 64;

StrandId take_slot(World& world) {
    Memory& memory = world.memory;
    if (const StrandId reused = memory.first_free_strand) {
        memory.first_free_strand = memory.strand(reused).next;
        return reused;
    }
    const StrandId fresh = ++memory.strand_slots;
    if (fresh / strands_per_page == memory.strands.size) {
        memory.strands.push(world.arena, static_cast<Strand*>(world.arena.allocate(sizeof(Strand) * strands_per_page)));
    }
    return fresh;
}

StrandId new_strand(Context& level, Strand::Kind kind, std::uint32_t entity) {
    World& world = world_of(level);
    Memory& memory = world.memory;
    // Counting those that ended in this step stops fibers that start one another without end.
    const std::uint32_t limit = world.host.limits.fibers;
    if (memory.live_strands >= limit || memory.ended_roots >= std::uint64_t{limit} * 2 + untidiness_allowed) {
        report_fault(level, "more than " + std::to_string(limit) + " fibers and tracks, alive or started in one step");
        return 0;
    }
    const StrandId id = take_slot(world);
    Strand& strand = memory.strand(id) = {};
    strand.kind = kind;
    strand.wait = Wait::ready;
    strand.entity = entity;
    strand.serial = ++memory.strands_made;
    ++memory.live_strands;
    return id;
}

void free_slot(Memory& memory, StrandId id) {
    memory.strand(id).next = memory.first_free_strand;
    memory.first_free_strand = id;
}

}  // namespace

StrandId new_root(Context& level, Strand::Kind kind, std::uint32_t entity) {
    const StrandId id = new_strand(level, kind, entity);
    if (id == 0) return 0;
    World& world = world_of(level);
    Strand& strand = world.memory.strand(id);
    EntityRecord& record = world.memory.entities[entity];
    strand.previous = record.last_fiber;
    (record.last_fiber != 0 ? world.memory.strand(record.last_fiber).next : record.first_fiber) = id;
    record.last_fiber = id;
    strand.position = add_turn(world, id);
    strand.set(Strand::is_held, record.paused);
    mark_next_turn(world.memory, strand.position);
    return id;
}

StrandId new_branch(Context& level, StrandId parent) {
    const Memory& memory = world_of(level).memory;
    const StrandId id = new_strand(level, Strand::Kind::branch, memory.strand(parent).entity);
    if (id == 0) return 0;
    Strand& branch = memory.strand(id);
    branch.parent = parent;
    branch.position = memory.strand(parent).position;
    branch.depth = static_cast<std::uint16_t>(memory.strand(parent).depth + 1);
    return id;
}

void free_branch(Memory& memory, StrandId id) {
    memory.strand(id).wait = Wait::ended;
    --memory.live_strands;
    free_slot(memory, id);
}

void retire_root(Memory& memory, StrandId id) {
    Strand& root = memory.strand(id);
    EntityRecord& record = memory.entities[root.entity];
    (root.previous != 0 ? memory.strand(root.previous).next : record.first_fiber) = root.next;
    (root.next != 0 ? memory.strand(root.next).previous : record.last_fiber) = root.previous;
    set_owner(memory, id, 0);
    root.wait = Wait::ended;
    root.flags = 0;
    --memory.live_strands;
    ++memory.ended_roots;
}

void tidy_roots(World& world) {
    Memory& memory = world.memory;
    const std::uint32_t alarms = memory.frame_alarms.size + memory.time_alarms.size;
    const std::uint32_t allowed = memory.live_strands + untidiness_allowed;
    if (memory.ended_roots <= allowed && alarms <= allowed * 2) return;

    std::uint32_t kept = 0;
    for (const StrandId id : memory.turn_order) {
        if (memory.strand(id).wait == Wait::ended) {
            free_slot(memory, id);
        } else {
            for_each_in_tree(memory, id, [&](StrandId /*id*/, Strand& strand) { strand.position = kept; });
            memory.turn_order[kept++] = id;
        }
    }
    memory.turn_order.size = kept;
    memory.ended_roots = 0;
    rebuild_wheel(world);
}

void set_owner(Memory& memory, StrandId fiber, StrandId owner) {
    Strand& strand = memory.strand(fiber);
    if (strand.parent != 0) {
        (strand.previous_owned != 0 ? memory.strand(strand.previous_owned).next_owned
                                    : memory.strand(strand.parent).first_owned) = strand.next_owned;
        if (strand.next_owned != 0) memory.strand(strand.next_owned).previous_owned = strand.previous_owned;
    }
    strand.parent = owner;
    strand.previous_owned = 0;
    strand.next_owned = owner != 0 ? memory.strand(owner).first_owned : 0;
    if (strand.next_owned != 0) memory.strand(strand.next_owned).previous_owned = fiber;
    if (owner != 0) memory.strand(owner).first_owned = fiber;
}

void bequeath_fibers(Memory& memory, Strand& strand) {
    while (const StrandId heir = strand.first_owned) {
        memory.strand(heir).set(Strand::for_next_state, strand.has(Strand::for_next_state));
        set_owner(memory, heir, strand.parent);
    }
}

StrandId find_fiber(const Memory& memory, detail::Fiber fiber) {
    const auto serial = static_cast<std::uint64_t>(fiber);
    const auto serial_of = [&](StrandId id) { return memory.strand(id).serial; };
    const StrandId* found = std::ranges::lower_bound(memory.turn_order, serial, {}, serial_of);
    if (found == memory.turn_order.end() || serial_of(*found) != serial) return 0;
    return memory.strand(*found).wait != Wait::ended ? *found : 0;
}

}  // namespace migoi::runtime
