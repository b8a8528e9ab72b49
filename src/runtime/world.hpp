// A running program. `Memory` is its state; the rest is fixed, or empty between steps.
#pragma once
#include <optional>

#include "runtime/event_table.hpp"
#include "runtime/host.hpp"
#include "runtime/memory.hpp"
#include "runtime/program.hpp"

namespace migoi::embed {
class Session;
}

namespace migoi::runtime {

class DebugHook;
class Probe;
struct Components;
struct Contacts;
struct Neighbours;

inline constexpr float default_dt = 1.0F / 60;

/// In `World::owner`: whichever strand is running.
inline constexpr StrandId running_strand = core::none;

/// A strand that waited for an event when that was sent.
struct Candidate {
    std::uint64_t serial;
    StrandId strand;
};

/// The runtime's parts are free functions over this, one file for each job.
struct World {
    /// Runs no script code. Call `initialise` next.
    World(std::shared_ptr<const Program> running_program, Host game);
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World() = default;

    /// Gives the top-level and static variables their first values.
    void initialise();
    void step(float dt = default_dt);
    /// The halves of a step: scripts, motion and contacts, and then the clock.
    void run_frame();
    void end_frame();

    /// Makes an entity and starts the program's `main` on it.
    std::pair<Entity, detail::Fiber> start_main();

    /// The address of `rank`, `score` or `aim_point`.
    [[nodiscard]] void* builtin_variable(std::string_view name) const;

    /// Unlike the program's, this also knows `private_code`.
    [[nodiscard]] Place locate(std::uint64_t site) const;

    /// The level that the runtime itself calls from.
    Context& ground() { return levels.front(); }
    /// For a resume that is no part of a step. Those that are have `begin_next_resume`.
    void refill_budget() {
        memory.budget = memory.pace.allowance;
        memory.work = 0;
        budget_faults = 0;
    }

    Memory memory{};  ///< Stays first, for `world_of`.
    std::shared_ptr<const Program> program;
    const core::Description& description;
    Host host;
    Arena arena;

    detail::Api api{};
    std::vector<Context> levels;
    std::vector<std::uint64_t> links;
    std::vector<Code> code;
    std::vector<detail::Version> versions;
    std::vector<const detail::Version*> versions_by_model;
    EventTable events;

    std::unique_ptr<std::byte[]> registers;
    std::size_t bytes_per_level = 0;

    StrandId running = 0;              ///< The root or branch whose code is at the bottom of the stack.
    StrandId owner = running_strand;   ///< Who owns a fiber started now.
    bool owner_is_next_state = false;  ///< The owner is a track, on behalf of the state it is bound for.
    std::uint32_t budget_faults = 0;
    std::vector<Frame*> open_frames;
    std::vector<std::uint32_t> dead_entities;

    // Lists that re-entrant code uses like stacks, kept so that a warm step does not allocate.
    std::vector<Instance*> scratch_instances;
    std::vector<StrandId> scratch_strands;
    std::vector<Candidate> scratch_waiters;
    std::vector<Entity> scratch_entities;
    std::shared_ptr<Contacts> contacts;      ///< Null until the first use.
    std::shared_ptr<Neighbours> neighbours;  ///< Likewise. It is derived from `Memory`, and may outlast a step.

    std::shared_ptr<Components> components;  ///< Null until there is a type of component.
    embed::Session* session = nullptr;       ///< The game's side, if this runs behind the public API.

    /// The tools' own copies of the program's bytecode, which `code` may lead to. `install_code` drops them.
    std::vector<std::shared_ptr<const InterpretedCode>> private_code;
    DebugHook* debugger = nullptr;  ///< Null unless a debugger is attached.
    Probe* probe = nullptr;         ///< Null unless the world is profiled.
};

inline World& world_of(const Context& level) { return *reinterpret_cast<World*>(static_cast<Memory*>(level.world)); }

/// The most entries of a scratch list that events in the middle of being sent may hold. Each takes 16 bytes or less.
inline constexpr std::size_t most_waiting_receivers = 1 << 22;

/// Sets a variable until the end of the scope.
template <class T>
class Scoped {
public:
    Scoped(T& variable, T value) : variable_(variable), saved_(variable) { variable = value; }
    Scoped(const Scoped&) = delete;
    Scoped& operator=(const Scoped&) = delete;
    ~Scoped() { variable_ = saved_; }

private:
    T& variable_;
    T saved_;
};

}  // namespace migoi::runtime
