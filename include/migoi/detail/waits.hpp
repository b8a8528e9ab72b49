// Waits, fibers and `every`, as built-ins. Each `wait_…` gives `Flow::go_on` or what its routine must return.
#pragma once
#include <migoi/detail/context.hpp>

namespace migoi::detail {

/// When an `every` block last ran. The runtime shifts it while its fiber is paused.
struct Timer {
    double time;
    std::int32_t frame;
    std::uint32_t has_run;
};

MIGOI_INLINE bool restart_if(WorldState& world, Timer& timer, bool is_due) {
    if (timer.has_run != 0 && !is_due) return false;
    timer = {world.time, world.frame, 1};
    return true;
}

MIGOI_INLINE Flow checked_wait(Flow flow) {
    if (flow == Flow::faulted) [[unlikely]]
        unwind();
    return flow;
}

}  // namespace migoi::detail

namespace migoi::lib {

using detail::Fiber;
using detail::Flow;
using detail::Site;

MIGOI_INLINE bool every_frames(Site site, detail::Timer& timer, std::int32_t frames) {
    return detail::restart_if(site.world(), timer, std::int64_t{site.world().frame} - timer.frame >= frames);
}

/// A thousandth of a frame's grace keeps rounding from costing a whole frame.
MIGOI_INLINE bool every_seconds(Site site, detail::Timer& timer, double seconds) {
    detail::WorldState& world = site.world();
    return detail::restart_if(world, timer, world.time - timer.time + world.dt / 1024.0 >= seconds);
}

/// Pays for the turns `from..to` of a loop at once, if the budget covers them.
MIGOI_INLINE bool prepay(Site site, std::int32_t from, std::int32_t to) {
    const std::int64_t turns = from < to ? std::int64_t{to} - from : 0;
    if (site.world().budget < turns) return false;
    site.world().budget -= turns;
    return true;
}

MIGOI_INLINE Flow wait_frames(std::int32_t frames) { return frames > 0 ? Flow{frames} : Flow::go_on; }
inline Flow wait_seconds(Site site, double seconds) {
    return detail::checked_wait(site.api().wait_seconds(site.mark(), seconds));
}
inline Flow wait_fiber(Site site, Fiber fiber) {
    return detail::checked_wait(site.api().wait_fiber(site.mark(), fiber));
}
inline Flow wait_task(Site site, detail::Frame* task) {
    return detail::checked_wait(site.api().wait_task(site.mark(), task));
}
inline Flow wait_task_on(Site site, Entity entity, detail::Frame* task) {
    return detail::checked_wait(site.api().wait_remote_task(site.mark(), task, entity));
}

/// Runs the branches of the `race` or `sync` that the routine's current resume point describes.
inline Flow wait_branches(Site site) { return detail::checked_wait(site.api().wait_branches(site.mark())); }

inline Fiber start(Site site, Entity entity, detail::Frame* task) {
    return detail::checked(site.api().start(site.mark(), task, entity, false));
}
inline Fiber start_detached(Site site, Entity entity, detail::Frame* task) {
    return detail::checked(site.api().start(site.mark(), task, entity, true));
}
inline void cancel(Site site, Fiber fiber) { site.api().cancel(site.mark(), fiber); }
inline bool is_running(Site site, Fiber fiber) { return site.api().is_running(*site.level, fiber); }
MIGOI_INLINE bool interrupted(Site site) { return site.world().interrupted; }

/// Runs the frame's `defer`s, innermost first, until `keep` is the innermost.
inline void run_defers(Site site, detail::Frame& frame, std::uint32_t keep) {
    detail::checked(site.api().run_defers(site.mark(), frame, keep));
}

/// Runs the remaining `defer`s of the newest function that has a frame, and frees it.
inline void close_frame(Site site) { detail::checked(site.api().close_frame(site.mark())); }

}  // namespace migoi::lib
