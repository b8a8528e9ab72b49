#include "driver/stall.hpp"

#include "runtime/frames.hpp"

namespace migoi::driver {
namespace {

using runtime::Memory;
using runtime::Strand;
using runtime::StrandId;
using runtime::Wait;

bool wakes_by_itself(const Memory& memory, const Strand& strand) {
    if (strand.wait == Wait::ended || strand.has(Strand::is_held)) return false;
    if (strand.has(Strand::must_change | Strand::must_end)) return true;
    if (strand.wait != Wait::branches) return strand.wait != Wait::waiter && strand.wait != Wait::resting;
    for (StrandId id = strand.first_branch; id != 0; id = memory.strand(id).next) {
        if (wakes_by_itself(memory, memory.strand(id))) return true;
    }
    return false;
}

bool a_body_may_send_events(const Memory& memory) {
    for (std::uint32_t row = 1; row < memory.body_rows; ++row) {
        if (memory.bodies.mask[row] != 0 || memory.bodies.aging[row] > 0 || memory.bodies.age[row] > 1) return true;
    }
    return false;
}

}  // namespace

bool is_stalled(const runtime::World& world) {
    const Memory& memory = world.memory;
    for (StrandId root = 1; root <= memory.last_root; ++root) {
        if (wakes_by_itself(memory, memory.root(root))) return false;
    }
    return !a_body_may_send_events(memory);
}

std::string waiting_place(const runtime::World& world, StrandId strand) {
    const runtime::Frame& frame = *world.memory.strand(strand).leaf;
    const core::RoutineInfo& routine = runtime::routine_of(world, frame);
    const std::uint32_t line = frame.migoi_resume != 0 ? runtime::resume_point_of(world, frame).line : routine.line;
    return world.description.files[routine.file].path + ":" + std::to_string(line);
}

}  // namespace migoi::driver
