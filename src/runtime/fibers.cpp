#include "runtime/fibers.hpp"

#include <utility>

#include <migoi/detail/entities.hpp>
#include <migoi/detail/waits.hpp>

#include "runtime/faults.hpp"
#include "runtime/frames.hpp"
#include "runtime/states.hpp"
#include "runtime/strands.hpp"
#include "runtime/waits.hpp"
#include "runtime/wheel.hpp"

namespace migoi::runtime {
namespace {

/// The fibers still to cancel, oldest first. A chain of owners can be long, so this stands in for recursion.
class Doomed {
public:
    explicit Doomed(World& world) : world_(world), begin_(world.scratch_strands.size()) {}

    void add_owned_by(StrandId owner_id) {
        Memory& memory = world_.memory;
        Strand& owner = memory.strand(owner_id);
        const bool has_next_state = owner.kind == Strand::Kind::track && !owner.has(Strand::must_end);
        disown_fibers(memory, owner, [&](StrandId id, Strand& fiber) {
            if (has_next_state && fiber.has(Strand::for_next_state)) {
                fiber.set(Strand::for_next_state, false);
                set_owner(memory, id, owner_id);
            } else if (memory.entities[fiber.entity].life != Life::dying) {
                // An entity that is being destroyed cancels its own fibers, in their order.
                add(id, fiber);
            }
        });
    }

    void cancel_all(Context& level) {
        while (!heap().empty()) cancel_oldest(level);
        if (unordered_ != 0) [[unlikely]]
            cancel_unordered(level);
    }

    /// Leaves what the root owns for `cancel_all`.
    void cancel(Context& level, StrandId id) {
        Memory& memory = world_.memory;
        Strand& root = memory.root(id);
        if (root.wait == Wait::ended) return;
        root.set(Strand::must_end);
        if (root.has(Strand::is_busy)) {
            if (memory.root_of(world_.running) == id) memory.interrupted = true;
            return;
        }
        root.set(Strand::is_busy);
        if (!unwind_if_plain(world_, root)) unwind(level, id);
        if (root.kind == Strand::Kind::track) end_track(level, root);
        if (root.first_owned != 0) add_owned_by(id);
        if (root.kind == Strand::Kind::fiber && root.first_joiner != nullptr) wake_waiters(world_, root.first_joiner);
        retire_root(memory, root);
    }

private:
    std::span<StrandId> heap() { return std::span(world_.scratch_strands).subspan(begin_); }

    void add(StrandId id, Strand& fiber) {
        if (has_memory_for([&] { world_.scratch_strands.push_back(id); })) {
            std::ranges::push_heap(heap(), std::greater{});
        } else {
            fiber.next_owned = std::exchange(unordered_, id);
        }
    }

    MIGOI_COLD void cancel_unordered(Context& level) {
        report_fault(level, out_of_memory);
        while (unordered_ != 0 || !heap().empty()) {
            if (heap().empty()) {
                cancel(level, std::exchange(unordered_, world_.memory.root(unordered_).next_owned));
            } else {
                cancel_oldest(level);
            }
        }
    }

    void cancel_oldest(Context& level) {
        std::ranges::pop_heap(heap(), std::greater{});
        const StrandId root = heap().back();
        world_.scratch_strands.pop_back();
        cancel(level, root);
    }

    World& world_;
    std::size_t begin_;
    StrandId unordered_ = 0;  ///< The first of those for which the heap had no memory.
};

/// Turns the times of a strand from absolute to relative (`sign` -1) or back (1).
void shift_times(World& world, Strand& strand, int sign) {
    const std::int32_t frames = sign * world.memory.frame;
    const double seconds = sign * world.memory.time;
    if (strand.wait == Wait::frames) strand.wake_frame += frames;
    if (strand.wait == Wait::seconds) strand.deadline += seconds;
    for (Frame* frame = strand.leaf; frame != nullptr; frame = frame->migoi_caller) {
        const core::RoutineInfo& routine = routine_of(world, *frame);
        for (const core::FieldInfo& slot : routine.slots) {
            if (world.description.types[slot.type].kind != core::TypeKind::timer) continue;
            auto& timer = core::as<detail::Timer>(core::offset_by(frame, slot.offset));
            if (timer.has_run != 0) timer = {timer.time + seconds, timer.frame + frames, 1};
        }
        if (routine.kind == core::RoutineKind::branch) break;
    }
}

/// For a strand that has no branches left.
void end_frames(Context& level, Strand& strand) {
    World& world = world_of(level);
    clear_wait(world, strand);
    const Scoped<StrandId> no_owner(world.owner, 0);
    while (Frame* frame = strand.leaf) {
        if (frame->migoi_defer != 0) run_defers(level, *frame, 0);
        strand.leaf = plan_of(world, *frame).is_branch ? nullptr : frame->migoi_caller;
        free_frame(world, frame);
    }
    strand.depth = 0;
}

void give_owner(World& world, StrandId fiber) {
    const bool from_handler = world.owner != running_strand;
    const StrandId owner = from_handler ? world.owner : world.running;
    if (owner == 0 || world.memory.strand(owner).wait == Wait::ended) return;
    set_owner(world.memory, fiber, owner);
    world.memory.root(fiber).set(Strand::for_next_state, from_handler && world.owner_is_next_state);
}

}  // namespace

detail::Fiber start_fiber(Context& level, Frame* task, Entity entity, bool detached) {
    World& world = world_of(level);
    Memory& memory = world.memory;
    const auto life = static_cast<Life>(memory.entities[entity.slot].life);
    if (entity.is_null()) report_fault(level, detail::Fault::null_handle);
    const StrandId id = life == Life::alive ? new_root(level, Strand::Kind::fiber, entity.slot) : 0;
    if (id == 0) {
        free_frame(world, task);
        return life == Life::dying || life == Life::dead ? detail::Fiber{++memory.strands_made} : detail::Fiber{};
    }
    memory.root(id).leaf = task;
    if (!detached) give_owner(world, id);
    return detail::Fiber{memory.root(id).serial};
}

detail::Fiber start_first_task(Context& level, std::uint32_t task, Entity entity) {
    Frame* frame = new_frame(level, task, nullptr);
    if (frame == nullptr) return {};
    if (world_of(level).description.routines[task].takes_me) core::as<Entity>(frame + 1) = entity;
    return start_fiber(level, frame, entity, true);
}

void cancel_fiber(Context& level, detail::Fiber fiber) {
    if (const StrandId root = find_fiber(world_of(level).memory, fiber)) cancel_root(level, root);
}

void cancel_root(Context& level, StrandId root) {
    Doomed doomed(world_of(level));
    doomed.cancel(level, root);
    doomed.cancel_all(level);
}

void cancel_branch(Context& level, StrandId branch) {
    unwind(level, branch);
    cancel_owned(level, branch);
    free_branch(world_of(level).memory, branch);
}

void unwind(Context& level, StrandId id) {
    Memory& memory = world_of(level).memory;
    const StrandId top = id;
    while (true) {
        Strand& strand = memory.strand(id);
        if (strand.wait == Wait::branches && strand.first_branch != 0) {
            id = strand.first_branch;
            continue;
        }
        end_frames(level, strand);
        if (id == top) return;
        const StrandId branch = std::exchange(id, strand.parent);
        memory.strand(id).first_branch = strand.next;
        bequeath_fibers(memory, strand);
        free_branch(memory, branch);
    }
}

void cancel_owned(Context& level, StrandId owner) {
    Doomed doomed(world_of(level));
    doomed.add_owned_by(owner);
    doomed.cancel_all(level);
}

void finish_fiber(World& world, StrandId root) {
    Strand& strand = world.memory.root(root);
    wake_waiters(world, strand.first_joiner, strand.leaf);
    if (strand.leaf != nullptr) free_frame(world, std::exchange(strand.leaf, nullptr));
    bequeath_fibers(world.memory, strand);
    retire_root(world.memory, strand);
}

void update_hold(World& world, StrandId root) {
    Strand& strand = world.memory.root(root);
    strand.set(Strand::hold_changed, strand.has(Strand::is_busy));
    const bool wanted = strand.has(Strand::track_paused) || world.memory.entities[strand.entity].paused;
    if (strand.has(Strand::is_busy) || wanted == strand.has(Strand::is_held)) return;
    for_each_in_tree(world.memory, root,
                     [&](StrandId /*id*/, Strand& part) { shift_times(world, part, wanted ? -1 : 1); });
    strand.set(Strand::is_held, wanted);
    if (!wanted) schedule(world, root);
}

}  // namespace migoi::runtime
