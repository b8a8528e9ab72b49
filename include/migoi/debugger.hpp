// Lets an editor attach its debugger to a game. Needs `migoi::migoi`.
#pragma once
#include <migoi/world.hpp>

namespace migoi {

/// The debugger copies these.
struct DebugOptions {
    std::uint16_t port = 7464;         ///< On 127.0.0.1. With 0, the system chooses one.
    std::vector<std::string> roots{};  ///< More folders in which imports are looked for.
    bool waits = false;                ///< The first `update` waits until a client has set its breakpoints.
};

/// Serves the Debug Adapter Protocol to one client at a time, which may be any process on this machine. The world runs
/// as ever until a client attaches. It must outlive the debugger, which ends between two steps. One that has been
/// moved from may only be assigned or destroyed.
class Debugger {
public:
    /// `path` is the script or the folder that the world's program was made from. Fails if the port cannot be had, or
    /// the program is of the final configuration.
    static Result<Debugger> listen(World& world, std::string_view path, const DebugOptions& options = {});
    Debugger(Debugger&& other) noexcept;
    Debugger& operator=(Debugger&& other) noexcept;
    ~Debugger();

    [[nodiscard]] std::uint16_t port() const;

    /// Call it before each step, after any reload, on the world's thread. It may put the world back by some frames.
    /// While the client has the world stopped, neither this nor a call that runs scripts returns.
    Status update();

private:
    struct State;
    explicit Debugger(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace migoi
