// What stands behind a `World`: the running scripts, and the game's handlers and systems, which outlast them.
//
// The game affects scripts in three places only: `change` (every function of `World` that changes it), `call_extern`
// and the components, which it writes to in place. A `Tape` sees all three, so each use of `change` must `note` its
// act.
#pragma once
#include <migoi/world.hpp>

#include "runtime/embed/fallback_allocator.hpp"
#include "runtime/embed/linked.hpp"
#include "runtime/embed/tape.hpp"
#include "runtime/entities.hpp"
#include "runtime/fault_tally.hpp"
#include "runtime/faults.hpp"
#include "runtime/live/image.hpp"
#include "runtime/live/rollback.hpp"
#include "runtime/stack_watch.hpp"

namespace migoi::embed {

/// A connected handler or system.
struct Slot {
    detail::Callback<Handler, Entity, Entity, const void*> listener;
    detail::Callback<void, detail::Phase> stepper;
    int priority = 0;
    bool is_connected = true;
    std::uint32_t calls = 0;  ///< Those that are running.

    /// Destroys the callable, unless it is running.
    void disconnect();
};
using Slots = std::vector<std::shared_ptr<Slot>>;

/// What one C++ type is to this world, as an event and as a component.
struct TypeEntry {
    std::string name;
    Slots listeners;
    const Conversion* event = nullptr;   ///< If scripts know it.
    bool is_unregistered_event = false;  ///< The scripts have an event of its name, which it would not reach.
    runtime::Store* store = nullptr;
    const runtime::ComponentInfo* plain = nullptr;
    runtime::ObjectStore* objects = nullptr;
};

class Session : public detail::GameSide {
public:
    Session(World& owner, std::shared_ptr<const Linked> program, WorldOptions given);
    static Session& of(World& world) { return *world.session_; }
    static const std::shared_ptr<const runtime::Program>& code_of(const Program& program) {
        return program.linked_->program;
    }
    /// It has run no script code. Go on with `initialise` or `load`.
    static std::unique_ptr<World> blank_world(std::shared_ptr<const Linked> program, WorldOptions given);
    /// Gives the scripts' top-level variables their values.
    void initialise();

    /// A world for a program with the same bindings, which has run no script code. Its hooks lead here.
    [[nodiscard]] std::unique_ptr<runtime::World> make_world(const Linked& program);
    /// Goes on in `other`, which `make_world` gave for `program`, and leaves the old two in their place. It takes over
    /// the components that are C++ objects. Handlers, systems and `Function`s stay.
    void exchange(std::shared_ptr<const Linked>& program, std::unique_ptr<runtime::World>& other);
    /// For the same world, once it runs `program`'s code.
    void adopt(std::shared_ptr<const Linked> program);
    /// Ends the components that are C++ objects.
    void drop_objects();
    /// Whether a step, a reload or a restore may begin.
    [[nodiscard]] Status check_idle() const;
    /// Ends what the game has given, while the rest is still whole.
    void shut_down();

    /// Runs `work(level)`, which gives a `Status` or a `Result`. A `Refusal`, a fault or an exception becomes its
    /// error.
    template <class Work>
    std::invoke_result_t<Work, runtime::Context&> change(Work work) {
        if (is_read_only) [[unlikely]]
            return refuse_change();
        const Visit visit(*this);
        const ScriptsTurn turn(tape);
        try {
            return work(*level);
        } catch (...) {
            return current_error("the call");
        }
    }
    /// Whether nothing is running, recording or forbidding changes.
    [[nodiscard]] bool is_at_rest() const {
        return level == nullptr && !is_read_only && tape == nullptr && world->memory.heap.stack.top == 0;
    }
    /// The same as `change` for `work()` that only reads.
    template <class Work>
    std::invoke_result_t<Work> inspect(Work work) {
        try {
            return work();
        } catch (...) {
            return current_error("the call");
        }
    }
    /// For a function that has no way to give an error: if memory runs out, that is a fault and this gives a blank.
    template <class Work>
    std::invoke_result_t<Work> blank_without_memory(Work work) const {
        std::invoke_result_t<Work> result{};
        if (!runtime::gets_memory(here(), [&] { result = work(); })) return {};
        return result;
    }
    /// Runs the game's code. If it throws, that is a fault at `at`, and this gives false.
    template <class Work>
    bool guard(runtime::Context& at, std::string_view what, Work work) {
        try {
            work();
            return true;
        } catch (const detail::Unwind&) {
            return false;
        } catch (...) {
            runtime::report_fault(at, current_error(what).message);
            return false;
        }
    }
    /// Frees what has been destroyed or removed, unless something may still be using it.
    void settle() { settle(*world); }

    /// The world owns it from now on.
    Tape& insert(std::unique_ptr<Tape> inserted);
    /// Stops the tape and ends it.
    Status eject();
    /// Tells the tape that the state has been replaced.
    void restart_tape();
    /// Tells the world whether there is either, since both must see each call to the game.
    void show_tape_and_probe();
    /// `operands()` gives a `Value::List`.
    template <class Operands>
    void note(Act act, Operands operands) {
        if (tape != nullptr) [[unlikely]]
            tape->note(act, operands());
    }

    // externs.cpp
    static bool call_extern(runtime::Context& at, std::uint32_t index, Entity me, void** values);
    static void report_exception(runtime::Context& at, std::uint32_t index);
    static Entity accept_entity(runtime::Context& at, Entity entity);
    bool call_game(runtime::Context& at, std::uint32_t index, Entity me, void** values);
    void* reach_storage(runtime::Context& at, const detail::Callback<void*, Context&, Entity>& storage,
                        std::string_view what, Entity entity);
    /// Notes the contents of a store that read-only code could write to.
    void watch(const runtime::Store& store);

    // calls.cpp
    /// What `change` does for one function, in less time, if the session `is_at_rest`. Gives false after a fault.
    bool call_at_rest(std::uint32_t routine, runtime::Instance* self, void* const* values);

    // live.cpp
    Status swap(const std::shared_ptr<const runtime::Program>& program);
    Result<MigrationReport> reload(const std::shared_ptr<const runtime::Program>& program);
    /// `program` has the same bindings.
    Result<MigrationReport> load(const runtime::live::Image& image, std::shared_ptr<const Linked> program);

    // bus.cpp
    /// Makes the scripts' events reach the game's handlers.
    void listen();

    // session.cpp
    TypeEntry& entry_of(const CppType* type);
    /// Null if the world keeps no such components. It works without memory.
    const runtime::Store* store_of(const CppType* type);
    /// Refuses a handle that is stale or another world's.
    void require_alive(Entity entity) const;
    /// Gives the `fitting_instance`. Refuses if there is none, as lacking `what`.
    runtime::Instance& find_instance(InstanceRef instance, const std::function<bool(std::uint32_t model)>& fits,
                                     std::string_view what, std::string_view name) const;
    [[nodiscard]] runtime::Context& here() const { return level != nullptr ? *level : world->ground(); }
    static std::pair<std::string_view, detail::AnyRef> contents_of(const Field& field) {
        return {field.name_, {field.type_, field.value_.get()}};
    }

    World& facade;
    WorldOptions options;
    FallbackAllocator state_allocator{options.allocator};
    std::shared_ptr<const Linked> linked;
    std::unique_ptr<runtime::World> world;
    std::optional<runtime::live::Rollback> rollback;  ///< Of `world`, from the first snapshot on.
    Conversions conversions;                          ///< For variables.
    /// The `Function`s of other programs, as this one has them.
    std::unordered_map<std::shared_ptr<const Resolved>, std::shared_ptr<const Resolved>> foreign_functions;
    std::unordered_map<const CppType*, TypeEntry> types;
    Slots any_listeners;
    Slots systems;
    bool is_listening = false;
    Tape* tape = nullptr;                   ///< Null unless the world is recorded or replayed, and during a migration.
    std::shared_ptr<runtime::Probe> probe;  ///< Null unless the world is profiled.
    std::unordered_map<std::string_view, std::uint32_t> routines_by_key;  ///< Filled on first use.
    std::string last_fault;
    Error call_error;  ///< Why the last call of a script's function failed.

    bool is_stepping = false;
    std::uint32_t queries = 0;
    std::uint64_t rosters_made = 0;  ///< See `Store::rosters`.
    std::uint32_t dispatches = 0;

private:
    /// Lasts for one call from the game. The outermost begins a resume of its own, and settles afterwards.
    class Visit {
    public:
        explicit Visit(Session& session)
            : session_(session), is_outermost_(session.level == nullptr), watch_(*session.world) {
            session.world->memory.game_has_run = true;
            if (is_outermost_) session.begin_visit(*session.world);
        }
        Visit(const Visit&) = delete;
        Visit& operator=(const Visit&) = delete;
        ~Visit() {
            if (is_outermost_) session_.end_visit(*session_.world);
        }

    private:
        Session& session_;
        bool is_outermost_;
        runtime::StackWatch watch_;
    };

    struct Watched {
        const runtime::Store* store;
        std::uint64_t checksum;
    };

    MIGOI_INLINE runtime::Context& begin_visit(runtime::World& running) {
        level = &running.ground();
        running.refill_budget();
        running.owner = 0;
        running.memory.game_has_run = true;
        return *level;
    }
    MIGOI_INLINE void end_visit(runtime::World& running) {
        level = nullptr;
        running.owner = runtime::running_strand;
        settle(running);
    }
    // Each sets `call_error`, and gives false.
    bool end_faulted_visit();
    bool end_failed_visit(Error error);

    MIGOI_INLINE void settle(const runtime::World& running) {
        if (!running.dead_entities.empty() || (running.components && !running.components->holes.empty())) [[unlikely]]
            free_unused();
    }
    void free_unused();

    Error refuse_change();
    /// Only while an exception is being handled. It throws none.
    [[nodiscard]] Error current_error(std::string_view what) const;
    void report(const FaultReport& fault);
    /// Prints how many faults were only counted, and begins anew.
    void close_tally();
    void print(std::string_view line);
    /// All but its name, which no program changes. It does not allocate.
    void describe(const CppType* type, TypeEntry& entry);
    bool run_extern(runtime::Context& at, const ExternLink& link, Entity me, void** values);
    bool run_read_only(runtime::Context& at, const ExternLink& link, Entity me, void** values);
    [[nodiscard]] bool has_changed() const;

    std::unique_ptr<Tape> owned_tape_;
    std::vector<Watched> watched_;
    bool is_watching_ = false;
    runtime::FaultTally tally_;  ///< Used if the game has no hook for faults.
};

/// The instance that `instance` names if its model `fits`, or without an index the oldest whose model does. Null if
/// there is none. The entity is alive.
template <class Fits>
MIGOI_INLINE runtime::Instance* fitting_instance(const runtime::World& world, InstanceRef instance, const Fits& fits) {
    std::uint32_t index = 0;
    for (runtime::Instance* at = world.memory.entities[instance.entity.slot].first_instance; at != nullptr;
         at = at->migoi_next_on_entity, ++index) {
        if ((instance.index == InstanceRef::any || instance.index == index) && fits(at->migoi_model)) return at;
    }
    return nullptr;
}

// What a replay needs beside the public functions.

/// `act` is `call` or `start`. The instance is named exactly, and its entity is null for a call without one.
Status run_by_key(Session& session, Act act, std::string_view key, InstanceRef instance, const Value::List& arguments);
/// Sends an event that scripts do not know, so that only the game's handlers get it.
Status signal_game(Session& session);

/// Runs a handler or system, which may disconnect meanwhile.
class Running {
public:
    explicit Running(Slot& slot) : slot_(slot) { ++slot.calls; }
    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;
    ~Running() {
        if (--slot_.calls == 0 && !slot_.is_connected) slot_.disconnect();
    }

private:
    Slot& slot_;
};

}  // namespace migoi::embed
