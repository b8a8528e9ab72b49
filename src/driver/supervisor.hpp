// A debugger's hold on a run.
#pragma once
#include <cstdint>

namespace migoi {
class World;
}

namespace migoi::driver {

class Supervisor {
public:
    Supervisor() = default;
    Supervisor(const Supervisor&) = delete;
    Supervisor& operator=(const Supervisor&) = delete;
    virtual ~Supervisor() = default;

    /// Once, before any of its scripts run, or after it has been loaded from a save.
    virtual void adopt(World& world) = 0;
    /// Before and after each step, and while a player rests. Gives how many steps it has taken back.
    virtual std::int32_t supervise(bool is_after_step) = 0;
    /// Whether it will take back the step that is running, which must then neither save nor quit.
    [[nodiscard]] virtual bool is_going_back() const = 0;
};

}  // namespace migoi::driver
