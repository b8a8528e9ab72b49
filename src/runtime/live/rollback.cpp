#include "runtime/live/rollback.hpp"

#include "runtime/state_walk.hpp"

namespace migoi::runtime::live {

Result<Done> Rollback::snapshot(Snapshot& into) const {
    if (!is_between_steps(world_)) return Error{"a snapshot cannot be taken from inside a step or a callback"};
    if (!world_.arena.copy_to(into.arena_)) return Error{"there is not enough memory for the snapshot"};
    into.memory_ = world_.memory;
    return Done{};
}

Result<Done> Rollback::restore(const Snapshot& snapshot) {
    if (!is_between_steps(world_)) return Error{"a snapshot cannot be restored from inside a step or a callback"};
    if (snapshot.arena_.size() == 0) return Error{"the snapshot has not been taken"};
    if (!world_.arena.is_original_of(snapshot.arena_))
        return Error{"the snapshot is of another world, or of this one before a load or a reload"};
    frames_run_ = std::max(frames_run_, world_.memory.frame);
    world_.arena.restore(snapshot.arena_);
    world_.memory = snapshot.memory_;
    return Done{};
}

}  // namespace migoi::runtime::live
