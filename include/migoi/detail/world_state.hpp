// The part of a world's memory that inline built-ins read and write. Everything here is plain data.
#pragma once
#include <cstddef>
#include <cstdint>

#include <migoi/detail/stack.hpp>
#include <migoi/entity.hpp>
#include <migoi/id.hpp>
#include <migoi/vec.hpp>

namespace migoi::detail {

struct Heap;
struct Loan;
struct Waiter;

/// The unused pieces of one size class, linked through their first bytes.
struct FreeList {
    void* head;
    Heap* heap;
};

inline constexpr std::uint32_t size_class_step = 16;
inline constexpr std::uint32_t largest_small_size = 512;  ///< Up to here a class is `ceil(bytes / step)`.
inline constexpr std::uint32_t size_class_count = 128;

struct Heap {
    FreeList lists[size_class_count];
    std::uint32_t release_depth;
    bool is_poisoned;  ///< The runtime has AddressSanitizer, and makes a free block addressable when it is used again.
    stack::Range stack;  ///< Zeros between the game's calls.

    /// Whether the C++ stack has room to go further into a value.
    [[nodiscard]] MIGOI_INLINE bool has_stack_at(std::uint32_t depth) const {
        return depth <= stack::shallow_value_depth || stack::position() >= stack.floor;
    }
};

/// Precedes the contents of a string, array or map.
struct Block {
    std::uint32_t references;
    std::uint32_t capacity;  ///< In bytes, without this header.
    FreeList* home;
};

/// The start of every model instance. The model's variables follow it, then its tracks.
struct Instance {
    Entity migoi_handle;  ///< See `ordinal_shift`.
    std::uint32_t migoi_model;
    std::uint32_t migoi_reserved;
    Instance* migoi_next_on_entity;
    Instance* migoi_next_of_model;
    Instance* migoi_previous_of_model;
    std::uint64_t migoi_serial;
};

/// A model's handle is its entity's, with the instance's place among that entity's models in the slot's top bits.
inline constexpr std::uint32_t ordinal_shift = 24;
inline constexpr std::uint32_t slot_mask = (1U << ordinal_shift) - 1;

struct EntityRecord {
    std::uint32_t generation;
    std::uint32_t body;  ///< Row 0 of the bodies is all zeros and stands for "none".
    Instance* first_instance;
    Waiter* first_waiter;
    std::uint64_t serial;
    std::uint32_t first_fiber;
    std::uint32_t last_fiber;
    union {
        std::uint32_t next_free;    ///< While the slot is unused.
        std::uint32_t first_model;  ///< That of `first_instance`.
    };
    std::uint8_t life;
    bool paused;
    bool launching;
};

struct BodyColumns {
    Vec3* pos;
    Vec3* vel;
    Vec3* acc;
    float* age;
    float* aging;
    float* radius;
    std::int32_t* layer;
    std::int32_t* mask;
    Entity* aim_at;
};

/// What a steered body's velocity is made of, or by how much that changes in a frame.
struct Course {
    double direction;  ///< Degrees, 0 up, clockwise.
    double speed;
    Vec2 drift;
};

struct WorldState {
    std::int64_t budget;  ///< Loop turns and calls left to the current resume.
    bool interrupted;     ///< The running fiber has been cancelled, or its track has a change recorded.
    bool game_has_run;    ///< Set when the game's code may have written to components. Whoever reads it clears it.
    std::int32_t frame;
    double time;
    float dt;
    Entity sender;
    EntityRecord* entities;  ///< Slot 0 never matches a handle.
    BodyColumns bodies;
    std::uint64_t random;
    bool has_fixed_rand;
    double fixed_rand;
    Loan* loans;        ///< Null between calls.
    std::int64_t work;  ///< Of the current resume. See `work.hpp`.
    std::int64_t most_work;
    /// The scheduler takes a closer look after a turn that leaves less of the budget.
    std::int64_t look_below;
    Heap heap;

    MIGOI_INLINE void ask_for_look() { look_below = INT64_MAX; }
};

/// The start of every suspended routine. Its parameters follow, then the locals that outlive a wait.
struct Frame {
    std::uint32_t migoi_routine;
    std::uint16_t migoi_resume;  ///< 0 before the first run, then the wait it stands at.
    std::uint16_t migoi_defer;   ///< The innermost `defer` that is still to run, or 0.
    Frame* migoi_caller;
};

/// The frame of a routine that belongs to a model.
struct ModelFrame : Frame {
    Instance* migoi_self;
};

using migoi::Asset;
using migoi::Fiber;  // Counts up from 1 in each world.
using migoi::State;

}  // namespace migoi::detail
