// How running code reaches its world and the runtime, whichever back end it is on.
#pragma once
#include <migoi/detail/compiler.hpp>
#include <migoi/detail/game_side.hpp>
#include <migoi/detail/world_state.hpp>

namespace migoi::detail {

struct Context;
struct RawArray;
class String;

template <class T>
struct Identity {
    using Type = T;
};

/// Keeps a parameter out of template argument deduction, so that its argument may convert.
template <class T>
using Exactly = typename Identity<T>::Type;

/// How a routine ended. A positive value suspends it for that many frames.
enum class Flow : std::int32_t {
    go_on = 0,  ///< From a wait only: it is already over.
    done = -1,
    blocked = -2,      ///< The runtime has noted what the routine waits for.
    interrupted = -3,  ///< See `WorldState::interrupted`.
    escaped = -4,      ///< A `return` that leaves the enclosing `race` or `sync`.
    faulted = -5,
};

enum class Fault : std::uint8_t {
    bad_index,  ///< With the index and the length.
    bad_range,  ///< With both ends.
    bad_size,   ///< With the size.
    empty_array,
    missing_key,
    missing_int_key,  ///< With the key.
    missing_string_key,
    null_handle,
    division_by_zero,
    failed_assert,
    loop_budget,
    call_depth,
    memory,
    other,
    cpp_stack,
};

/// Runs a routine on either back end. `code` is the back end's own. `argument` is a frame for a routine that
/// waits or a `defer`, the event for a handler, and for a function the addresses of its result and arguments.
using Entry = Flow (*)(Context* level, const void* code, Instance* self, void* argument);

/// One model's version of a function that can be overridden.
struct Version {
    Entry entry;
    const void* code;
};

/// The runtime's functions. None throws: one that faults reports it and returns null, false or `Flow::faulted`.
struct Api {
    Block* (*allocate)(Context&, std::uint64_t bytes);
    void (*fault)(Context&, Fault, std::int64_t first, std::int64_t second);
    void (*fault_with_text)(Context&, Fault, const char* text, std::size_t size);
    void (*print)(Context&, const char* text, std::size_t size);
    std::size_t (*format_real)(char* out, double value, bool single, int decimals);
    bool (*parse_real)(const char* text, std::size_t size, bool single, double& out);
    bool (*append_value)(Context&, String& out, Id type, const void* value);
    bool (*compare_values)(Context&, Id type, const void* left, const void* right, bool& equal);

    Entity (*create_entity)(Context&);
    Instance* (*add_instance)(Context&, Entity, std::uint32_t model);
    std::uint32_t (*add_body)(Context&, std::uint32_t slot);
    bool (*launch)(Context&, Entity);
    bool (*destroy)(Context&, Entity);
    bool (*find_instances)(Context&, std::uint32_t model, const Vec3* centre, float radius, RawArray& out);
    bool (*set_paused)(Context&, Entity, bool paused);
    void (*send)(Context&, Entity sender, Entity target, std::uint32_t event_type, const void* event);
    void (*broadcast)(Context&, Entity sender, std::uint32_t event_type, const void* event);

    bool (*go)(Context&, Instance&, State, bool next_frame);
    bool (*in_state)(Context&, Instance&, State);
    State (*track_state)(Context&, Instance&, bool previous);
    bool (*set_track_paused)(Context&, Instance&, Id track, bool paused);
    void (*stop)(Context&);

    Frame* (*new_frame)(Context&, std::uint32_t routine, Instance* self);
    Frame* (*open_frame)(Context&, std::uint32_t routine, Instance* self, Frame* outer);
    bool (*close_frame)(Context&);
    bool (*run_defers)(Context&, Frame&, std::uint32_t keep);
    Fiber (*start)(Context&, Frame*, Entity, bool detached);
    void (*cancel)(Context&, Fiber);
    bool (*is_running)(Context&, Fiber);
    Flow (*wait_seconds)(Context&, double seconds);
    Flow (*wait_event)(Context&, Entity, std::uint32_t event_type);
    Flow (*wait_fiber)(Context&, Fiber);
    Flow (*wait_task)(Context&, Frame*);
    Flow (*wait_remote_task)(Context&, Frame*, Entity);
    Flow (*wait_branches)(Context&);

    std::uint32_t (*find_override)(Context&, Instance&, std::uint32_t slot);
    bool (*call_routine)(Context&, std::uint32_t routine, Instance* self, void** values);
    bool (*call_extern)(Context&, std::uint32_t index, Entity me, void** values);

    bool (*has_component)(Context&, Entity, std::uint32_t type);
    bool (*add_component)(Context&, Entity, std::uint32_t type);
    void* (*component_field)(Context&, Entity, std::uint32_t type, std::uint32_t field);
    Vec3* (*position)(Context&, Entity, bool is_own, bool is_written);
    std::uint32_t (*find_callee)(Context&, std::uint32_t routine, Instance* dispatch_on, bool& takes_me);

    // For direct calls to the game.
    GameSide* game;                                           ///< Null while all must use `call_extern`.
    void (*report_exception)(Context&, std::uint32_t index);  ///< Called while it is being caught.
    Entity (*accept_entity)(Context&, Entity);                ///< Gives null for one that the world never had.
    const Version* const* versions;                           ///< By model, then by override slot.

    bool (*steer)(Context&, Entity, std::int32_t frames, const Course& last, const Course& step);
    void (*note_move)(Context&, std::uint32_t slot);  ///< Null while no index of positions needs to know.

    /// Null unless the world is profiled. If it gives true, `end_zone` must follow when the routine ends.
    bool (*begin_zone)(Context&, std::uint64_t site);
    void (*end_zone)(Context&);
};

/// One level of the script call stack. The levels lie in an array, so a callee runs on the next element.
struct Context {
    std::uint64_t site;  ///< Where this level stands; written before a call or a fault. See `native_site`.
    WorldState* world;
    const Api* api;
    std::uint32_t room;  ///< How many levels lie beyond this one.
    /// How far down the C++ stack may have grown when a routine begins here. The last level's is never met, so that
    /// one comparison tests both limits.
    std::uintptr_t stack_floor = room == 0 ? UINTPTR_MAX : 0;
    std::byte* registers = nullptr;  ///< The interpreter's, for a routine that is entered on this level.

    // For a crash report.
    Instance* by_hand = nullptr;  ///< Set for as long as a hand-written member of it runs on this level.
    Entity callee_me{};           ///< This and `callee` hold only while `GameSide::level` is this level.
    std::uint32_t callee = 0;     ///< The extern.

    MIGOI_INLINE void note_callee(std::uint32_t index, Entity me) {
        callee = index;
        callee_me = me;
    }

    /// Whether a routine which takes `levels` has them and one more for its callees, and enough of the C++ stack.
    [[nodiscard]] MIGOI_INLINE bool fits(std::uint32_t levels) const {
        return stack::position() >= stack_floor && (levels == 1 || room >= levels);
    }
    /// Why it does not fit.
    [[nodiscard]] Fault lack(std::uint32_t levels) const {
        return room < levels ? Fault::call_depth : Fault::cpp_stack;
    }
};

/// A native site is odd. It holds the top of the routine's id and the line relative to the routine's first, so that
/// it stays right when the routine moves in its file. An even site is the interpreter's instruction pointer.
inline constexpr int site_line_bits = 24;
inline constexpr std::int64_t site_line_bias = std::int64_t{1} << (site_line_bits - 2);

constexpr std::uint64_t routine_tag(Id routine) {
    return (static_cast<std::uint64_t>(routine) * 0x9e3779b97f4a7c15) >> site_line_bits;
}
constexpr std::uint64_t native_site(Id routine, int relative_line) {
    return (routine_tag(routine) << site_line_bits) + static_cast<std::uint64_t>(site_line_bias + relative_line) * 2 +
           1;
}

/// What a module's `Link`s mean in this world.
using Links = const std::uint64_t*;

/// The `cx` of a generated routine.
struct Here {
    Context* level;
    Links links;
    std::uint64_t site_of_line_zero;
};

/// A place in a script, for the stack of a fault. Generated code passes `cx`, and `#line` supplies the line.
struct Site {
    Context* level;
    std::uint64_t where;

    MIGOI_INLINE Site(Context* context, std::uint64_t site) : level(context), where(site) {}
    MIGOI_INLINE Site(const Here& here, int line = __builtin_LINE())  // NOLINT(google-explicit-constructor)
        : level(here.level), where(here.site_of_line_zero + static_cast<std::uint64_t>(line) * 2) {}

    [[nodiscard]] MIGOI_INLINE WorldState& world() const { return *level->world; }
    [[nodiscard]] MIGOI_INLINE const Api& api() const { return *level->api; }

    /// Records this place and gives the level, to hand to the runtime.
    [[nodiscard]] MIGOI_INLINE Context& mark() const {
        level->site = where;
        return *level;
    }
};

/// Thrown once a fault has been reported. It is caught at the `Entry` of the same library or module.
struct Unwind {};

[[noreturn]] MIGOI_COLD void unwind() { throw Unwind{}; }

[[noreturn]] MIGOI_COLD void fail(Site site, Fault fault, std::int64_t first = 0, std::int64_t second = 0) {
    site.api().fault(site.mark(), fault, first, second);
    unwind();
}

/// Passes on the result of an `Api` function, or unwinds if it faulted.
template <class T>
MIGOI_INLINE T checked(T result) {
    if (result == T{}) [[unlikely]]
        unwind();
    return result;
}

/// Calls extern `index`, with the addresses of its result and arguments. Gives false after a fault.
MIGOI_INLINE bool call_game(Site site, std::uint32_t index, Entity me, void** values) {
    site.level->note_callee(index, me);
    GameSide* game = site.api().game;
    if (game == nullptr) [[unlikely]]
        return site.api().call_extern(site.mark(), index, me, values);
    const GameFunction& function = game->functions[index];
    const bool has_returned = function.call(function, *game, site.mark(), me, values);
    if (!function.is_read_only) site.world().game_has_run = true;
    return has_returned;
}

/// Pays for one turn of a loop or one call.
MIGOI_INLINE void charge(Site site) {
    if (--site.world().budget < 0) [[unlikely]]
        fail(site, Fault::loop_budget);
}

/// Pays for a stretch of code that takes as long as several turns.
MIGOI_INLINE void charge(Site site, std::int32_t turns) {
    if ((site.world().budget -= turns) < 0) [[unlikely]]
        fail(site, Fault::loop_budget);
}

namespace stack {
[[noreturn]] MIGOI_COLD void overflow(Site site, std::uint32_t levels) { fail(site, site.level->lack(levels)); }
}  // namespace stack

MIGOI_INLINE void check_depth(Site site, std::uint32_t levels) {
    if (!site.level->fits(levels)) [[unlikely]]
        stack::overflow(site, levels);
}

/// Steps over the levels that pay for a routine's large locals, and gives the one it stands on.
MIGOI_INLINE Context* take_levels(Context* level, std::uint32_t levels) {
    for (; levels > 1; --levels) (level++)->site = 0;
    return level;
}

}  // namespace migoi::detail
