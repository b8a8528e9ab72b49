#include "runtime/wheel.hpp"

#include <utility>

#include "core/out_of_memory.hpp"
#include "runtime/strands.hpp"

namespace migoi::runtime {
namespace {

constexpr double near_seconds = 2;
constexpr std::uint32_t stale_entries_allowed = 128;

/// A wait cannot fail, and one that has no entry is found by looking at every strand.
template <class Work>
bool has_room_for_entry(World& world, Work work) {
    if (has_memory_for(work)) return true;
    world.memory.wheel.is_incomplete = true;
    return false;
}

/// True if that took a new entry.
bool add_marks(World& world, MarkList*& list, Marks marks) {
    if (list != nullptr && list->marks[list->count - 1].page == marks.page) {
        list->marks[list->count - 1].bits |= marks.bits;
        return false;
    }
    if (list == nullptr || list->count == MarkList::capacity) {
        MarkList* newer = nullptr;
        if (!has_room_for_entry(world, [&] { newer = new (world.arena.allocate(sizeof(MarkList))) MarkList; }))
            return false;
        newer->older = std::exchange(list, newer);
        newer->count = 0;
    }
    list->marks[list->count++] = marks;
    return true;
}

/// Empties a list, and gives how many entries it had.
template <class Visit>
std::uint32_t drain(Arena& arena, MarkList*& list, Visit visit) {
    std::uint32_t entries = 0;
    while (MarkList* newest = list) {
        for (const Marks& marks : std::span(newest->marks, newest->count)) visit(marks);
        entries += newest->count;
        list = newest->older;
        arena.release(newest, sizeof(MarkList));
    }
    return entries;
}

void discard(Arena& arena, MarkList*& list) {
    drain(arena, list, [](Marks /*marks*/) {});
}

MarkList*& list_for(Wheel& wheel, std::int64_t frame) {
    return wheel.frames[static_cast<std::uint64_t>(frame) % wheel_size];
}

constexpr auto rings_later = [](const Alarm& left, const Alarm& right) { return left.when > right.when; };

void set_alarm(World& world, ArenaVector<Alarm>& alarms, Alarm alarm) {
    if (!has_room_for_entry(world, [&] { alarms.push(world.arena, alarm); })) return;
    std::push_heap(alarms.begin(), alarms.end(), rings_later);
    ++world.memory.wheel.entries;
}

template <class Ring>
void ring_until(Wheel& wheel, ArenaVector<Alarm>& alarms, double now, Ring ring) {
    while (alarms.size > 0 && alarms[0].when <= now) {
        std::pop_heap(alarms.begin(), alarms.end(), rings_later);
        --wheel.entries;
        ring(alarms[--alarms.size]);
    }
}

void schedule_frames(World& world, StrandId root, std::int64_t wake_frame) {
    const std::int64_t frames = wake_frame - world.memory.frame;
    if (frames <= 0) {
        mark_next_turn(world.memory, root);
    } else if (frames < wheel_size) {
        mark_for_frame(world, {root / strands_per_page, bit_for(root)}, wake_frame);
    } else {
        set_alarm(world, world.memory.wheel.far_frames, {static_cast<double>(wake_frame), root});
    }
}

void schedule_time(World& world, StrandId id, const Strand& strand) {
    Memory& memory = world.memory;
    if (strand.wait == Wait::frames) {
        schedule_frames(world, memory.root_of(id), strand.wake_frame);
    } else if (strand.wait == Wait::seconds) {
        const bool is_near = strand.deadline < memory.time + near_seconds;
        set_alarm(world, is_near ? memory.wheel.near_times : memory.wheel.far_times, {strand.deadline, id});
    }
}

void schedule_tree(World& world, StrandId top) {
    for_each_in_tree(world.memory, top, [&](StrandId id, const Strand& strand) {
        if (strand.wait == Wait::ready || strand.has(Strand::must_change))
            mark_next_turn(world.memory, world.memory.root_of(id));
        schedule_time(world, id, strand);
    });
}

void clear_alarms(World& world) {
    Wheel& wheel = world.memory.wheel;
    for (MarkList*& list : wheel.frames) discard(world.arena, list);
    wheel.far_frames.size = wheel.near_times.size = wheel.far_times.size = 0;
    wheel.entries = 0;
}

/// Marks the roots whose waits for frames end in this one. Doing it twice changes nothing.
void ring_frames(World& world) {
    Memory& memory = world.memory;
    Wheel& wheel = memory.wheel;
    wheel.entries -=
        drain(world.arena, list_for(wheel, memory.frame), [&](Marks marks) { mark_all_due(memory, marks); });
    ring_until(wheel, wheel.far_frames, memory.frame,
               [&](const Alarm& alarm) { mark_next_turn(memory, alarm.strand); });
}

/// A wait that is cancelled or paused leaves its entry behind, and one turn can do that millions of times.
MIGOI_COLD void drop_stale_entries(World& world) {
    Memory& memory = world.memory;
    ring_frames(world);
    clear_alarms(world);
    for (StrandId root = 1; root <= memory.last_root; ++root) {
        if (memory.root(root).has(Strand::is_held)) continue;
        for_each_in_tree(memory, root, [&](StrandId id, const Strand& strand) {
            // A root that is due already has its mark, or has been put off.
            if (strand.wait != Wait::frames || strand.wake_frame > memory.frame) schedule_time(world, id, strand);
        });
    }
}

}  // namespace

void mark_for_frame(World& world, Marks marks, std::int64_t frame) {
    Wheel& wheel = world.memory.wheel;
    if (add_marks(world, list_for(wheel, frame), marks)) ++wheel.entries;
}

void put_off_turns(World& world, std::uint32_t slot) {
    Memory& memory = world.memory;
    for (StrandId root = memory.entities[slot].first_fiber; root != 0; root = memory.root(root).next) {
        if (root < memory.turns_taken || !is_marked(memory, root)) continue;
        unmark(memory, root);
        note_changed_mark(memory, root);
        add_marks(world, memory.wheel.put_off, {root / strands_per_page, bit_for(root)});
    }
}

void schedule(World& world, StrandId id) {
    const Memory& memory = world.memory;
    schedule_tree(world, id);
    const std::uint64_t strands = std::uint64_t{memory.branch_slots} + memory.last_root;
    if (memory.wheel.entries > strands * 2 + stale_entries_allowed) drop_stale_entries(world);
}

void ring_alarms(World& world) {
    Memory& memory = world.memory;
    Wheel& wheel = memory.wheel;
    if (wheel.is_incomplete) [[unlikely]]
        rebuild_wheel(world);
    ring_frames(world);
    const auto end_wait = [&](const Alarm& alarm) {
        const Strand& strand = memory.strand(alarm.strand);
        if (strand.wait != Wait::seconds || strand.deadline != alarm.when) return;
        if (!memory.root(memory.root_of(alarm.strand)).has(Strand::is_held)) wake(memory, alarm.strand);
    };
    // A deadline belongs to the frame nearest to it.
    const double now = memory.time + static_cast<double>(memory.dt) / 2;
    ring_until(wheel, wheel.near_times, now, end_wait);
    ring_until(wheel, wheel.far_times, now, end_wait);
    for (StrandId root = 1; wheel.is_incomplete && root <= memory.last_root; ++root) {
        for_each_in_tree(memory, root, [&](StrandId id, const Strand& strand) {
            if (strand.wait == Wait::seconds && strand.deadline <= now) end_wait({strand.deadline, id});
        });
    }
}

void mark_put_off_turns(World& world) {
    drain(world.arena, world.memory.wheel.put_off, [&](Marks marks) { mark_all_due(world.memory, marks); });
}

void rebuild_wheel(World& world) {
    Memory& memory = world.memory;
    for (RootPage& page : memory.root_pages) page.due = 0;
    std::ranges::fill(memory.due_pages, 0);
    discard(world.arena, memory.wheel.put_off);
    memory.wheel.is_incomplete = false;
    clear_alarms(world);
    for (StrandId root = 1; root <= memory.last_root; ++root) {
        if (!memory.root(root).has(Strand::is_held)) schedule_tree(world, root);
    }
}

}  // namespace migoi::runtime
