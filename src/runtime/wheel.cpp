#include "runtime/wheel.hpp"

#include "runtime/strands.hpp"

namespace migoi::runtime {
namespace {

bool rings_later(const Alarm& left, const Alarm& right) { return left.when > right.when; }

void set_alarm(World& world, ArenaVector<Alarm>& alarms, StrandId id, double when) {
    alarms.push(world.arena, {when, world.memory.strand(id).serial, id});
    std::push_heap(alarms.begin(), alarms.end(), rings_later);
}

/// Gives the strand of each alarm up to `now`, unless it has ended or is paused.
template <class Ring>
void ring_until(const Memory& memory, ArenaVector<Alarm>& alarms, double now, Ring ring) {
    while (alarms.size > 0 && alarms[0].when <= now) {
        std::pop_heap(alarms.begin(), alarms.end(), rings_later);
        const Alarm& alarm = alarms[--alarms.size];
        Strand& strand = memory.strand(alarm.strand);
        if (strand.serial != alarm.serial || strand.wait == Wait::ended) continue;
        if (!memory.root_of(strand).has(Strand::is_held)) ring(strand, alarm);
    }
}

void schedule_frames(World& world, StrandId id, const Strand& strand) {
    const std::int64_t frames = strand.wake_frame - world.memory.frame;
    if (frames <= 0) {
        mark_next_turn(world.memory, strand.position);
    } else if (frames < wheel_size) {
        mark_due(world.memory, strand.position, strand.wake_frame);
    } else {
        set_alarm(world, world.memory.frame_alarms, id, static_cast<double>(strand.wake_frame));
    }
}

void add_words(World& world, ArenaVector<std::uint64_t>& words, std::uint32_t index) {
    while (words.size < (index + 1) * wheel_size) words.push(world.arena, 0);
}

}  // namespace

void schedule(World& world, StrandId id) {
    Memory& memory = world.memory;
    for_each_in_tree(memory, id, [&](StrandId part, const Strand& strand) {
        if (strand.wait == Wait::ready || strand.has(Strand::must_change)) mark_next_turn(memory, strand.position);
        if (strand.wait == Wait::frames) schedule_frames(world, part, strand);
        if (strand.wait == Wait::seconds) set_alarm(world, memory.time_alarms, part, strand.deadline);
    });
}

std::uint32_t add_turn(World& world, StrandId root) {
    Memory& memory = world.memory;
    const std::uint32_t position = memory.turn_order.size;
    memory.turn_order.push(world.arena, root);
    add_words(world, memory.due_bits, position / word_bits);
    add_words(world, memory.due_words, position / word_bits / word_bits);
    return position;
}

void ring_alarms(World& world) {
    Memory& memory = world.memory;
    ring_until(memory, memory.frame_alarms, memory.frame,
               [&](const Strand& strand, const Alarm& /*alarm*/) { mark_next_turn(memory, strand.position); });
    // A deadline belongs to the frame nearest to it.
    ring_until(memory, memory.time_alarms, memory.time + static_cast<double>(memory.dt) / 2,
               [&](Strand& strand, const Alarm& alarm) {
                   if (strand.wait == Wait::seconds && strand.deadline == alarm.when) wake(memory, strand);
               });
}

void rebuild_wheel(World& world) {
    Memory& memory = world.memory;
    std::ranges::fill(memory.due_bits, 0);
    std::ranges::fill(memory.due_words, 0);
    memory.frame_alarms.size = memory.time_alarms.size = 0;
    for (const StrandId root : memory.turn_order) {
        if (!memory.strand(root).has(Strand::is_held)) schedule(world, root);
    }
}

}  // namespace migoi::runtime
