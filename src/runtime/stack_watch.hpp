// Turns a C++ stack that runs out into a fault. `Limits::call_depth` comes first wherever the stack is large enough.
#pragma once
#include "runtime/world.hpp"

namespace migoi::runtime {

/// The world whose call is the innermost on this thread, or null. Only a crash report reads it.
inline constinit thread_local const World* running_world = nullptr;

/// Sets `running_world` for as long as it lives.
class RunningWorld : Scoped<const World*> {
public:
    MIGOI_INLINE explicit RunningWorld(const World& world) : Scoped(running_world, &world) {}
};

/// Tells a world's code where the stack ends, for as long as it lives. Every call from the game that runs scripts has
/// one, since the game may come on any thread or fiber.
class StackWatch {
public:
    /// The same for a world that no other is watching.
    class Outermost {
    public:
        MIGOI_INLINE explicit Outermost(World& world) : world_(world) { find_stack(world, detail::stack::position()); }
        Outermost(const Outermost&) = delete;
        Outermost& operator=(const Outermost&) = delete;
        MIGOI_INLINE ~Outermost() { world_.memory.heap.stack = {}; }

    private:
        World& world_;
        RunningWorld running_{world_};
    };

    explicit StackWatch(World& world) : world_(world), outer_(world.memory.heap.stack) {
        const std::uintptr_t here = detail::stack::position();
        if (here > outer_.top || here < outer_.bottom) find_stack(world, here);
    }
    StackWatch(const StackWatch&) = delete;
    StackWatch& operator=(const StackWatch&) = delete;
    ~StackWatch() {
        if (outer_.floor == 0) {
            world_.memory.heap.stack = {};
        } else {
            use(world_, outer_);
        }
    }

private:
    static void find_stack(World& world, std::uintptr_t here);
    static void use(World& world, const detail::stack::Range& range);

    World& world_;
    detail::stack::Range outer_;
    RunningWorld running_{world_};
};

/// For recursion outside scripts: whether, this deep in a value, only the reserve of the thread's stack is left.
bool is_too_deep_for_stack(std::uint32_t depth);

}  // namespace migoi::runtime
