// Which roots are due in which frame. A mark may be stale: the root itself says whether it is due.
#pragma once
#include "runtime/world.hpp"

namespace migoi::runtime {

inline constexpr std::uint32_t word_bits = 64;

inline std::uint64_t& wheel_word(const ArenaVector<std::uint64_t>& words, std::uint32_t index, std::int64_t frame) {
    return words[std::size_t{index} * wheel_size + static_cast<std::uint64_t>(frame) % wheel_size];
}

/// `frame` is this one or one of the next `wheel_size - 1`.
inline void mark_all_due(const Memory& memory, std::uint32_t word, std::uint64_t bits, std::int64_t frame) {
    wheel_word(memory.due_bits, word, frame) |= bits;
    wheel_word(memory.due_words, word / word_bits, frame) |= std::uint64_t{1} << (word % word_bits);
}

inline void mark_due(const Memory& memory, std::uint32_t position, std::int64_t frame) {
    mark_all_due(memory, position / word_bits, std::uint64_t{1} << (position % word_bits), frame);
}

/// This frame if the root's turn is still to come, else the next.
inline void mark_next_turn(const Memory& memory, std::uint32_t position) {
    mark_due(memory, position, std::int64_t{memory.frame} + (position < memory.turns_taken ? 1 : 0));
}

/// Moves a turn that is still to come in this frame to the next.
inline void put_off_turn(const Memory& memory, std::uint32_t position) {
    std::uint64_t& marks = wheel_word(memory.due_bits, position / word_bits, memory.frame);
    const std::uint64_t bit = std::uint64_t{1} << (position % word_bits);
    if (position < memory.turns_taken || (marks & bit) == 0) return;
    marks &= ~bit;
    mark_due(memory, position, std::int64_t{memory.frame} + 1);
}

inline void wake(const Memory& memory, Strand& strand) {
    strand.wait = Wait::ready;
    mark_next_turn(memory, strand.position);
}

/// Arranges a turn for when the strand's wait is over, if that depends on time alone. Likewise for its branches.
void schedule(World& world, StrandId id);

inline void sleep(World& world, StrandId id, Strand& strand, std::int32_t frames) {
    strand.wait = Wait::frames;
    strand.wake_frame = std::int64_t{world.memory.frame} + frames;
    if (frames < static_cast<std::int32_t>(wheel_size)) [[likely]] {
        mark_due(world.memory, strand.position, strand.wake_frame);
    } else {
        schedule(world, id);
    }
}

/// Gives a new root the last turn, and gives that position.
std::uint32_t add_turn(World& world, StrandId root);

/// Marks the roots whose long waits end in this frame.
void ring_alarms(World& world);

/// Forgets all marks and alarms, and makes them again from the roots' own waits.
void rebuild_wheel(World& world);

}  // namespace migoi::runtime
