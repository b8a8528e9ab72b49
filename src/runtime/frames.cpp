#include "runtime/frames.hpp"

#include "runtime/faults.hpp"

namespace migoi::runtime {

Frame* new_frame(Context& level, std::uint32_t routine, Instance* self) {
    World& world = world_of(level);
    const std::uint32_t size = world.program->frame_plan(routine).size;
    void* memory = world.arena.try_allocate(size);
    if (memory == nullptr) {
        report_fault(level, detail::Fault::memory);
        return nullptr;
    }
    detail::work::note(world.memory, size);
    auto* frame = static_cast<Frame*>(clear_piece(memory, size));
    frame->migoi_routine = routine;
    if (self != nullptr) static_cast<detail::ModelFrame*>(frame)->migoi_self = self;
    return frame;
}

void destroy_slots(const World& world, Frame& frame) {
    for (const core::FieldInfo& slot : routine_of(world, frame).slots)
        world.program->type(slot.type).destroy(core::offset_by(&frame, slot.offset), 1);
}

void pass_result(World& world, Frame& from, Frame& to) {
    const std::uint32_t wanted = resume_point_of(world, to).result;
    if (wanted == core::none) return;
    const SlotView target = slot_of(world, to, wanted);
    target.type.destroy(target.value, 1);
    target.type.take(target.value, slot_of(world, from, routine_of(world, from).result_slot).value);
}

Frame* open_frame(Context& level, std::uint32_t routine, Instance* self, Frame* outer) {
    Frame* frame = new_frame(level, routine, self);
    if (frame == nullptr) return nullptr;
    frame->migoi_caller = outer;
    if (gets_memory(level, [&] { world_of(level).open_frames.push_back(frame); })) return frame;
    free_frame(world_of(level), frame);
    return nullptr;
}

bool close_frame(Context& level) {
    World& world = world_of(level);
    Frame* frame = world.open_frames.back();
    const bool succeeded = run_defers(level, *frame, 0);
    world.open_frames.pop_back();
    free_frame(world, frame);
    return succeeded;
}

void close_frames_above(World& world, Context& level, std::size_t count) {
    while (world.open_frames.size() > count) close_frame(level);
}

bool run_defers(Context& level, Frame& frame, std::uint32_t keep) {
    World& world = world_of(level);
    bool succeeded = true;
    while (frame.migoi_defer != keep) {
        const core::DeferInfo& defer = routine_of(world, frame).defers[frame.migoi_defer - 1U];
        frame.migoi_defer = static_cast<std::uint16_t>(defer.outer);
        void* values[] = {nullptr, &frame};
        succeeded =
            invoke(world, level, defer.routine, self_of(world, frame), static_cast<void*>(values)) != Flow::faulted &&
            succeeded;
    }
    return succeeded;
}

}  // namespace migoi::runtime
