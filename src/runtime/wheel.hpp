// Which roots are due in which frame. A mark may be stale: the root itself says whether it is due.
#pragma once
#include "runtime/world.hpp"

namespace migoi::runtime {

inline constexpr std::uint32_t word_bits = 64;

/// The bit that stands for `index` in its word.
inline std::uint64_t bit_for(std::uint32_t index) { return std::uint64_t{1} << (index % word_bits); }

inline void mark_all_due(const Memory& memory, Marks marks) {
    memory.root_pages[marks.page].due |= marks.bits;
    memory.due_pages[marks.page / word_bits] |= bit_for(marks.page);
}

inline bool is_marked(const Memory& memory, StrandId root) {
    return (memory.root_pages[root / strands_per_page].due & bit_for(root)) != 0;
}

inline void unmark(const Memory& memory, StrandId root) {
    memory.root_pages[root / strands_per_page].due &= ~bit_for(root);
}

/// For a root whose turn is still to come. Makes the scheduler read its page's marks again.
inline void note_changed_mark(Memory& memory, StrandId root) {
    memory.gathered_until = std::min(memory.gathered_until, root / strands_per_page);
    memory.ask_for_look();
}

/// This frame if the root's turn is still to come, else the next.
inline void mark_next_turn(Memory& memory, StrandId root) {
    if (is_marked(memory, root)) return;
    mark_all_due(memory, {root / strands_per_page, bit_for(root)});
    if (root >= memory.turns_taken) note_changed_mark(memory, root);
}

/// `frame` is one of the next `wheel_size - 1`.
void mark_for_frame(World& world, Marks marks, std::int64_t frame);

/// Moves the turns that an entity's roots still have to take in this frame to the next. Only after `ring_alarms`.
void put_off_turns(World& world, std::uint32_t slot);

/// At the end of the script phase.
void mark_put_off_turns(World& world);

inline void wake(Memory& memory, StrandId id) {
    memory.strand(id).wait = Wait::ready;
    mark_next_turn(memory, memory.root_of(id));
}

/// Arranges a turn for when the strand's wait is over, if that depends on time alone. Likewise for its branches.
void schedule(World& world, StrandId id);

/// Only in the turn of the strand's root.
inline void sleep(World& world, StrandId id, Strand& strand, std::int32_t frames) {
    strand.wait = Wait::frames;
    strand.wake_frame = std::int64_t{world.memory.frame} + frames;
    frames == 1 ? mark_next_turn(world.memory, world.memory.root_of(id)) : schedule(world, id);
}

/// Marks the roots whose waits end in this frame.
void ring_alarms(World& world);

/// Forgets all marks and alarms, and makes them again from the roots' own waits. Only before a frame's turns.
void rebuild_wheel(World& world);

}  // namespace migoi::runtime
