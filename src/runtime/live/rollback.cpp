#include "runtime/live/rollback.hpp"

#include "core/out_of_memory.hpp"
#include "runtime/live/state_walk.hpp"
#include "runtime/neighbours.hpp"

namespace migoi::runtime::live {
namespace {

/// Stores are only ever added, so the two lists agree as far as both go.
void copy_objects(const std::list<ObjectStore>& from, std::list<ObjectStore>& to) {
    auto target = to.begin();
    for (const ObjectStore& store : from) {
        if (target != to.end()) {
            *target++ = store;
        } else {
            to.push_back(store);
        }
    }
    for (; target != to.end(); ++target) target->clear();
}

/// The copies are made aside, so that one that throws changes nothing.
void restore_objects(const std::list<ObjectStore>& from, std::list<ObjectStore>& spare, std::list<ObjectStore>& to) {
    const auto clear_spare = [&] { std::ranges::for_each(spare, &ObjectStore::clear); };
    try {
        copy_objects(from, spare);
    } catch (...) {
        clear_spare();
        throw;
    }
    auto target = to.begin();
    for (ObjectStore& copy : spare) std::swap(copy.rows, target++->rows);
    std::for_each(target, to.end(), std::mem_fn(&ObjectStore::clear));
    clear_spare();
}

bool can_copy_objects(const World& world) {
    const auto can_copy = [](const ObjectStore& store) { return store.can_copy() || store.rows.count == 0; };
    return !world.components || std::ranges::all_of(world.components->objects, can_copy);
}

}  // namespace

Result<Done> Rollback::snapshot(Snapshot& into) const {
    if (!is_between_steps(world_)) return Error{"a snapshot cannot be taken from inside a step or a callback"};
    if (!can_copy_objects(world_)) return Error{"the world has a component that cannot be copied"};
    if (!world_.arena.is_original_of(into.arena_)) into.objects_.clear();
    into.is_whole_ = false;
    if (!world_.arena.copy_to(into.arena_)) return Error{out_of_memory};
    into.memory_ = world_.memory;
    if (world_.components) copy_objects(world_.components->objects, into.objects_);
    into.is_whole_ = true;
    return Done{};
}

Result<Done> Rollback::restore(const Snapshot& snapshot) {
    if (!is_between_steps(world_)) return Error{"a snapshot cannot be restored from inside a step or a callback"};
    if (!snapshot.is_whole_) return Error{"the snapshot has not been taken"};
    if (!world_.arena.is_original_of(snapshot.arena_))
        return Error{"the snapshot is of another world, or of this one before a load or a reload"};
    if (world_.components) restore_objects(snapshot.objects_, spare_objects_, world_.components->objects);
    frames_run_ = std::max(frames_run_, world_.memory.frame);
    world_.arena.restore(snapshot.arena_);
    world_.memory = snapshot.memory_;
    forget_positions(world_);
    return Done{};
}

}  // namespace migoi::runtime::live
