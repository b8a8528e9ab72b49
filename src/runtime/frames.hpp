// Frames, their `defer`s, and calls from the runtime into scripts. `level` is always the caller's.
#pragma once
#include "runtime/world.hpp"

namespace migoi::runtime {

inline const core::RoutineInfo& routine_of(const World& world, const Frame& frame) {
    return world.description.routines[frame.migoi_routine];
}

/// The wait that a suspended frame stands at.
inline const core::ResumeInfo& resume_point_of(const World& world, const Frame& frame) {
    return routine_of(world, frame).resume_points[frame.migoi_resume - 1U];
}

inline Instance* self_of(const World& world, const Frame& frame) {
    return routine_of(world, frame).has_self ? static_cast<const detail::ModelFrame&>(frame).migoi_self : nullptr;
}

struct SlotView {
    void* value;
    core::Type type;
};

inline SlotView slot_of(const World& world, Frame& frame, std::uint32_t slot) {
    const core::FieldInfo& field = routine_of(world, frame).slots[slot];
    return {core::offset_by(&frame, field.offset), world.program->type(field.type)};
}

inline const FramePlan& plan_of(const World& world, const Frame& frame) {
    return world.program->frame_plan(frame.migoi_routine);
}

/// All zeros but for its header. Null after a fault.
Frame* new_frame(Context& level, std::uint32_t routine, Instance* self);

void destroy_slots(const World& world, Frame& frame);

inline void free_frame(World& world, Frame* frame) {
    const FramePlan& plan = plan_of(world, *frame);
    if (plan.is_managed) destroy_slots(world, *frame);
    world.arena.release(frame, plan.size);
}

/// Moves a finished task's result to the frame that waits for it.
void pass_result(World& world, Frame& from, Frame& to);

Frame* open_frame(Context& level, std::uint32_t routine, Instance* self, Frame* outer);
bool close_frame(Context& level);

/// Runs the `defer`s of the functions that a fault has left, and frees their frames.
void close_frames_above(World& world, Context& level, std::size_t count);

/// Goes on after a `defer` that faults, and then gives false.
bool run_defers(Context& level, Frame& frame, std::uint32_t keep);

/// Runs a routine as the end of a fault's reach.
MIGOI_INLINE Flow invoke(World& world, Context& level, const Code& code, Instance* self, void* argument) {
    const std::size_t open = world.open_frames.size();
    const Flow flow = code.entry(&level + 1, code.data, self, argument);
    if (flow == Flow::faulted) [[unlikely]]
        close_frames_above(world, level, open);
    return flow;
}

inline Flow invoke(World& world, Context& level, std::uint32_t routine, Instance* self, void* argument) {
    return invoke(world, level, world.code[routine], self, argument);
}

}  // namespace migoi::runtime
