// A world that runs the debugger's bytecode in place of its own. Its program stays as it is.
#pragma once
#include "debugger/scripts.hpp"
#include "runtime/debug_hook.hpp"
#include "runtime/embed/session.hpp"

namespace migoi::debugger {

using runtime::Context;

class Observer : public runtime::DebugHook {
public:
    virtual void reach(std::uint32_t probe, Context& level) = 0;
    /// While it does, every routine that is entered runs in the interpreter.
    [[nodiscard]] virtual bool wants_every_statement() const = 0;
};

class Debuggee {
public:
    /// What has last been seen on one level of the stack.
    struct Sighting {
        std::byte* registers = nullptr;
        std::uint32_t native_routine = none;  ///< While one that was entered through the world's table runs.
        runtime::Instance* native_self = nullptr;
    };

    enum class Change : std::uint8_t { nothing, code, world };

    /// Call `follow` next.
    Debuggee(World& game, Recipe recipe, Observer& observer)
        : session_(&embed::Session::of(game)), recipe_(std::move(recipe)), observer_(observer) {}
    Debuggee(const Debuggee&) = delete;
    Debuggee& operator=(const Debuggee&) = delete;
    /// Gives the world its own code back. Only between steps.
    ~Debuggee();

    /// For a world that has ended.
    void abandon() { session_ = nullptr; }

    /// Between steps: takes over again after a swap, a load or a reload.
    Change follow();

    [[nodiscard]] embed::Session& session() const { return *session_; }
    [[nodiscard]] runtime::World& world() const { return *session_->world; }
    /// Null if the files do not give the world's program, which then runs its own code. `problem` says why.
    [[nodiscard]] Scripts* scripts() const { return scripts_.get(); }
    [[nodiscard]] const std::string& problem() const { return problem_; }

    /// These and their callers leave native code when they are next entered or resumed. The rest go back to it.
    void interpret(std::vector<std::uint32_t> routines);

    [[nodiscard]] std::size_t depth_of(const Context& level) const {
        return static_cast<std::size_t>(&level - world().levels.data());
    }
    [[nodiscard]] const Sighting& sighting(const Context& level) const { return sightings_[depth_of(level)]; }

private:
    class Traps;

    /// Stands for a native routine in the world's tables, which cannot change during a step.
    struct Fork {
        Debuggee* owner = nullptr;
        std::uint32_t routine = none;
        runtime::Code native;
        runtime::Code interpreted;
        bool is_interpreted = false;
    };

    static runtime::Flow enter_fork(Context* level, const void* fork, runtime::Instance* self, void* argument);
    [[nodiscard]] bool fits(const Scripts& scripts) const;
    void find_scripts();
    void install();

    embed::Session* session_;
    Recipe recipe_;
    Observer& observer_;
    std::shared_ptr<const runtime::Program> program_;  ///< As of the last `follow`.
    std::unique_ptr<Scripts> scripts_;
    std::string problem_;
    std::vector<Fork> forks_;                          ///< For each routine.
    std::vector<std::vector<std::uint32_t>> callers_;  ///< Likewise.
    std::vector<Sighting> sightings_;
};

}  // namespace migoi::debugger
