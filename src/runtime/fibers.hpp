// How fibers and tracks begin, pause and end.
#pragma once
#include "runtime/frames.hpp"

namespace migoi::runtime {

/// Takes the frame. Gives 0 after a fault. On an entity that is being destroyed it gives a fiber that has ended.
detail::Fiber start_fiber(Context& level, Frame* task, Entity entity, bool detached);

/// Starts a top-level task without parameters, such as `main`, detached. Gives 0 after a fault.
detail::Fiber start_first_task(Context& level, std::uint32_t task, Entity entity);

void cancel_fiber(Context& level, detail::Fiber fiber);

/// Cancels a root and what it owns. The running one is only told to stop, and ends with its statement.
void cancel_root(Context& level, StrandId root);

/// Cancels a branch and what it owns, and frees it.
void cancel_branch(Context& level, StrandId branch);

/// Runs the `defer`s of a strand's frames, innermost first, and frees them. Its branches go first, and hand it the
/// fibers that they own.
void unwind(Context& level, StrandId id);

/// The common case of `unwind` for a root: one frame, no `defer`, and a wait that is on no list. Else it gives false.
inline bool unwind_if_plain(World& world, Strand& root) {
    Frame* frame = root.leaf;
    if (root.wait == Wait::waiter || root.wait == Wait::branches) return false;
    if (frame == nullptr || frame->migoi_caller != nullptr || frame->migoi_defer != 0) return false;
    root.leaf = nullptr;
    root.wait = Wait::resting;
    free_frame(world, frame);
    return true;
}

/// Cancels the fibers that a track's state has started.
void cancel_owned(Context& level, StrandId owner);

/// Ends a fiber that returned, with the frame that holds its result, or that faulted and has been unwound.
void finish_fiber(World& world, StrandId root);

/// Holds or releases a root, as its entity and its own `track_paused` now require.
void update_hold(World& world, StrandId root);

}  // namespace migoi::runtime
