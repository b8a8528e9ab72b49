// Everything that a world remembers between steps: plain data that points only at the world's own memory.
#pragma once
#include <migoi/detail/store.hpp>

#include "runtime/arena.hpp"

namespace migoi::detail {

/// A strand that waits for an event or for a fiber to end.
struct Waiter {
    struct Links {
        Waiter* next;
        Waiter* previous;
    };

    Links on_source;  ///< Among the waiters of the same entity or fiber.
    Links on_event;   ///< Among the waiters for the same event, which a broadcast reaches.
    std::uint32_t strand;
    std::uint32_t source;  ///< The entity's slot or the fiber's strand.
    std::uint32_t event;   ///< `core::none` when waiting for a fiber.
};

}  // namespace migoi::detail

namespace migoi::runtime {

using detail::Context;
using detail::EntityRecord;
using detail::Flow;
using detail::Frame;
using detail::Instance;
using detail::Waiter;

/// `EntityRecord::life`
enum Life : std::uint8_t { unused, alive, dying, dead };

/// Indexes `Memory::strands`. 0 is none.
using StrandId = std::uint32_t;

enum class Wait : std::uint8_t { frames, ready, seconds, waiter, branches, resting, ended };

/// One chain of frames and what it waits for: a fiber, a track, or a branch of a `race` or `sync`. Fibers and tracks
/// are the roots, which take turns; a root's branches run within its turn.
struct Strand {
    enum Flag : std::uint8_t {
        is_busy = 1,  ///< It is running or being cancelled, so that requests only set flags.
        must_change = 2,
        must_end = 4,
        is_held = 8,  ///< Paused: its times are relative to the moment it was.
        hold_changed = 16,
        track_paused = 32,
        for_next_state = 64,  ///< Started by a handler of the state that its owner is bound for.
    };
    enum class Kind : std::uint8_t { fiber, track, branch };

    Frame* leaf;
    union {
        std::int64_t wake_frame;
        double deadline;
        Waiter* waiter;
        StrandId first_branch;
    };
    Wait wait;
    std::uint8_t flags;
    Kind kind;
    std::uint8_t ordinal;  ///< Of a track's instance on its entity.
    std::uint16_t track;
    std::uint16_t depth;
    std::uint32_t position;  ///< Its root's place in `Memory::turn_order`.
    std::uint32_t entity;
    std::uint64_t serial;
    Waiter* first_joiner;
    StrandId parent;  ///< A fiber's owner, or the strand that waits for a branch.
    StrandId first_owned;
    StrandId next_owned;
    StrandId previous_owned;
    StrandId next;  ///< A root's neighbour on its entity, the next branch, or the next unused strand.
    StrandId previous;

    [[nodiscard]] bool has(unsigned mask) const { return (flags & mask) != 0; }
    void set(unsigned mask, bool on = true) { flags = static_cast<std::uint8_t>(on ? flags | mask : flags & ~mask); }
};

inline constexpr std::uint16_t no_state = 0xffff;

/// One for each track, after an instance's variables.
struct Track {
    enum class Change : std::uint8_t { none, now, next_frame, stop };

    StrandId strand;
    std::uint16_t current;
    std::uint16_t previous;
    std::uint16_t bound_for;  ///< `current`, unless a change is recorded.
    Change change;
    bool has_entered;  ///< `current` has begun, so its `exit` is owed.
    bool is_final;
};

struct Alarm {
    double when;
    std::uint64_t serial;
    StrandId strand;
};

struct InstanceList {
    Instance* first;
    Instance* last;
};

inline constexpr std::uint32_t strands_per_page = 256;
inline constexpr std::uint32_t wheel_size = 32;

struct Memory : detail::WorldState {
    std::byte* variables;

    std::uint32_t entity_slots;
    std::uint32_t entity_capacity;
    std::uint32_t first_free_entity;
    std::uint64_t entities_made;
    std::uint64_t instances_made;
    InstanceList* instances;  ///< For each model.
    Waiter** event_waiters;   ///< For each type.

    detail::Store* stores;  ///< For each of `ComponentSet::all`.

    std::uint32_t* body_slots;  ///< The entity of each row.
    std::uint32_t body_rows;
    std::uint32_t moving_rows;  ///< The rows from here on are paused or newly launched.
    std::uint32_t body_capacity;

    ArenaVector<Strand*> strands;  ///< In pages, so that they never move.
    StrandId strand_slots;
    StrandId first_free_strand;
    std::uint32_t live_strands;
    std::uint64_t strands_made;
    ArenaVector<StrandId> turn_order;  ///< The roots, oldest first. Those that ended stay until the next tidying.
    std::uint32_t ended_roots;
    std::uint32_t turns_taken;  ///< The roots before this position have had their turn in this frame.

    /// For each of the next `wheel_size` frames, a bit for each root that may be due, and a bit for each word of
    /// those that is not zero. The word for `position` is at `position / 64 * wheel_size + frame % wheel_size`.
    ArenaVector<std::uint64_t> due_bits;
    ArenaVector<std::uint64_t> due_words;
    ArenaVector<Alarm> frame_alarms;  ///< A heap of the waits too long for the wheel.
    ArenaVector<Alarm> time_alarms;

    [[nodiscard]] Strand& strand(StrandId id) const { return strands[id / strands_per_page][id % strands_per_page]; }
    [[nodiscard]] Strand& root_of(const Strand& any) const { return strand(turn_order[any.position]); }
    [[nodiscard]] Entity entity_at(std::uint32_t slot) const { return {slot, entities[slot].generation}; }
};

}  // namespace migoi::runtime
