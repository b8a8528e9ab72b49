// What the runtime and the interpreter tell a profiler, without linking one.
#pragma once
#include <cstdint>

namespace migoi::runtime {

struct World;

enum class Phase : std::uint8_t { step, steering, scheduler, motion, contacts, systems, game_handlers, print };

class Probe {
public:
    virtual ~Probe() = default;

    /// Goes on in this world, which has taken the place of the last.
    virtual void attach(World& world) = 0;
    /// `World::code` has been set afresh, and is about to be indexed.
    virtual void instrument(World& world) = 0;
    /// Nothing is running, so a probe that has been stopped can leave its world.
    virtual void leave_if_stopped() = 0;
    virtual void forget_world() = 0;

    virtual void begin(Phase phase) = 0;
    /// Ends the innermost phase.
    virtual void end_phase() = 0;

    // Calls within the interpreter's loop. A fault may leave any of them open.
    virtual void call(std::uint32_t routine) = 0;
    /// Also of a routine that was entered from outside the loop.
    virtual void leave_routine() = 0;
    virtual void call_inlined(std::uint32_t routine) = 0;
    /// Also when none is running.
    virtual void leave_inlined() = 0;
};

/// Lasts for a phase. The probe may be null.
class PhaseZone {
public:
    PhaseZone(Probe* probe, Phase phase) : probe_(probe) {
        if (probe_ != nullptr) [[unlikely]]
            probe_->begin(phase);
    }
    PhaseZone(const PhaseZone&) = delete;
    PhaseZone& operator=(const PhaseZone&) = delete;
    ~PhaseZone() {
        if (probe_ != nullptr) [[unlikely]]
            probe_->end_phase();
    }

private:
    Probe* probe_;
};

}  // namespace migoi::runtime
