// The scripts' stack, innermost first. A `walk_` gives `visit` its lines. Nothing here allocates or locks.
#pragma once
#include "runtime/frames.hpp"

namespace migoi::runtime {

template <class Visit>
void walk_place(const World& world, Place place, const Visit& visit) {
    if (place.routine == core::none) return;
    walk_place(world, {place.inlined_routine, place.inlined_line}, visit);
    const core::RoutineInfo& routine = world.description.routines[place.routine];
    if (!routine.name.empty()) visit(StackLine{routine.name, world.description.files[routine.file].path, place.line});
}

/// The site of a hand-written routine holds a line of its C++ file, or 0 as it is entered.
template <class Visit>
void walk_site(const World& world, std::uint64_t site, const Visit& visit) {
    const Place place = world.locate(site);
    const core::RoutineInfo* routine =
        place.routine != core::none ? &world.description.routines[place.routine] : nullptr;
    if (routine == nullptr || routine->cpp_path.empty() || site % 2 == 0 || place.line == routine->line)
        return walk_place(world, place, visit);
    visit(StackLine{routine->name, routine->cpp_path, place.line - routine->line});
}

/// The calls that are running. The sites of the levels beyond `top` are left from earlier calls.
template <class Visit>
void for_each_level(const World& world, const Context& top, const Visit& visit) {
    for (const Context* at = &top; at != world.levels.data(); --at) {
        if (at->site != 0) visit(*at);
    }
}

template <class Visit>
void walk_levels(const World& world, const Context& top, const Visit& visit) {
    for_each_level(world, top, [&](const Context& level) { walk_site(world, level.site, visit); });
}

/// A frame, which may be null, and those that wait for it.
template <class AnyFrame, class Visit>
void for_each_frame(AnyFrame* leaf, const Visit& visit) {
    for (AnyFrame* at = leaf; at != nullptr; at = at->migoi_caller) visit(*at);
}

/// Where a frame waits, or where it will begin.
inline Place place_of(const World& world, const Frame& frame) {
    return {frame.migoi_routine,
            frame.migoi_resume != 0 ? resume_point_of(world, frame).line : routine_of(world, frame).line};
}

/// Null unless a fiber or track is running.
inline const Frame* running_frame(const World& world) {
    return world.running != 0 ? world.memory.strand(world.running).leaf : nullptr;
}

/// The tasks and the state that wait for the running frame. They come after the levels.
template <class Visit>
void walk_waiting_callers(const World& world, const Visit& visit) {
    if (const Frame* leaf = running_frame(world))
        for_each_frame(leaf->migoi_caller,
                       [&](const Frame& frame) { walk_place(world, place_of(world, frame), visit); });
}

}  // namespace migoi::runtime
