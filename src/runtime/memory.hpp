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

struct SteeringBlock;

/// `EntityRecord::life`
enum Life : std::uint8_t { unused, alive, dying, dead };

/// 0 is none. Roots count up from 1 in the order of their turns, and `tidy_roots` renumbers them. Branches count up
/// from `first_branch_id`.
using StrandId = std::uint32_t;
inline constexpr StrandId first_branch_id = 1U << 31;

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
    enum class Kind : std::uint32_t { fiber, track, branch };

    Frame* leaf;
    union {
        std::int64_t wake_frame;
        double deadline;
        Waiter* waiter;
        StrandId first_branch;
    };
    Wait wait;
    std::uint8_t flags;
    std::uint16_t depth;
    std::uint32_t entity : detail::ordinal_shift;
    Kind kind : 32 - detail::ordinal_shift;
    union {
        Waiter* first_joiner;  ///< Of a fiber.
        Instance* instance;    ///< Of a track.
        StrandId root;         ///< Of a branch.
    };
    std::uint64_t serial;
    StrandId parent;  ///< A fiber's owner, or the strand that waits for a branch.
    /// A root that ends stays on its owner's list and on its entity's, until a walk along that list drops it.
    StrandId first_owned;
    union {
        StrandId next_owned;  ///< Of a fiber.
        std::uint16_t track;  ///< Of a track: its index in its model.
    };
    StrandId next;  ///< The next root on the entity, the next branch, or the next unused branch.

    /// The place of a track's instance on its entity.
    [[nodiscard]] std::uint32_t ordinal() const { return instance->migoi_handle.slot >> detail::ordinal_shift; }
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

inline constexpr std::uint32_t strands_per_page = 64;

/// Strands lie in pages, so that adding one moves no other.
struct RootPage {
    Strand* strands;
    /// A bit for each root that may be due at its next turn: in this frame if that is still to come, else in the next.
    std::uint64_t due;
};

/// Some roots of one page.
struct Marks {
    std::uint32_t page;
    std::uint64_t bits;
};

struct MarkList {
    static constexpr std::uint32_t capacity = 7;

    MarkList* older;
    std::uint32_t count;
    Marks marks[capacity];
};

struct Alarm {
    double when;
    StrandId strand;
};

inline constexpr std::uint32_t wheel_size = 256;

/// The waits that end later than a root's next turn.
struct Wheel {
    MarkList* frames[wheel_size];  ///< By the frame, for waits shorter than a whole round.
    MarkList* put_off;
    // Heaps. Waits for a moment have their own, so that they need not pass all the long ones.
    ArenaVector<Alarm> far_frames;
    ArenaVector<Alarm> near_times;
    ArenaVector<Alarm> far_times;
    std::uint64_t entries;  ///< In all but `put_off`, stale ones too.
    bool is_incomplete;     ///< There was no memory for an entry, so the next frame has to look at every strand.
};

struct InstanceList {
    Instance* first;
    Instance* last;
};

/// See `budget.hpp`.
struct Pace {
    /// From resumes that have run out of their budget. It alone outlasts a step, and is saved while it is not 0.
    std::uint32_t strain;
    std::uint32_t cuts;         ///< For what this step has spent.
    std::int64_t allowance;     ///< The budget of a resume.
    std::int64_t left_to_step;  ///< Until the next cut.
    std::int64_t uncounted;     ///< What the resume lacks of its allowance, and the step is not to pay for.
};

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
    std::uint32_t steered_rows;
    SteeringBlock* steering;  ///< For the rows of the bodies. Null until one is steered.

    ArenaVector<RootPage> root_pages;      ///< The roots that ended stay until the next tidying.
    ArenaVector<std::uint64_t> due_pages;  ///< A bit for each page whose `due` may not be zero.
    StrandId last_root;
    std::uint32_t ended_roots;
    StrandId turns_taken;  ///< The roots before this one have had their turn in this frame.
    /// The scheduler has read the marks of the pages before this one. Lowered when they change.
    std::uint32_t gathered_until;
    Pace pace;
    ArenaVector<Strand*> branch_pages;
    std::uint32_t branch_slots;
    StrandId first_free_branch;
    std::uint32_t live_strands;
    std::uint64_t strands_made;
    Wheel wheel;

    [[nodiscard]] Strand& root(StrandId id) const {
        return root_pages[id / strands_per_page].strands[id % strands_per_page];
    }
    [[nodiscard]] Strand& strand(StrandId id) const {
        if (id < first_branch_id) return root(id);
        return branch_pages[(id - first_branch_id) / strands_per_page][id % strands_per_page];
    }
    /// Gives 0 for 0.
    [[nodiscard]] StrandId root_of(StrandId id) const { return id < first_branch_id ? id : strand(id).root; }
    [[nodiscard]] Entity entity_at(std::uint32_t slot) const { return {slot, entities[slot].generation}; }
};

}  // namespace migoi::runtime
