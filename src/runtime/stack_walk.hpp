// The lines of the scripts' stack, innermost first, each given to `visit`. Nothing here allocates or locks.
#pragma once
#include "runtime/world.hpp"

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
void walk_levels(const World& world, const Context& top, const Visit& visit) {
    for (const Context* at = &top; at != world.levels.data(); --at) {
        if (at->site != 0) walk_site(world, at->site, visit);
    }
}

/// Null unless a fiber or track is running.
inline const Frame* running_frame(const World& world) {
    return world.running != 0 ? world.memory.strand(world.running).leaf : nullptr;
}

/// The tasks and the state that wait for the running frame. They come after the levels.
template <class Visit>
void walk_waiting_callers(const World& world, const Visit& visit) {
    const Frame* leaf = running_frame(world);
    for (const Frame* at = leaf != nullptr ? leaf->migoi_caller : nullptr; at != nullptr; at = at->migoi_caller) {
        const core::RoutineInfo& routine = world.description.routines[at->migoi_routine];
        walk_place(world, {at->migoi_routine, routine.resume_points[at->migoi_resume - 1U].line}, visit);
    }
}

}  // namespace migoi::runtime
