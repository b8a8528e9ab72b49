#include "runtime/waits.hpp"

#include <migoi/detail/entities.hpp>

#include "runtime/faults.hpp"
#include "runtime/fibers.hpp"
#include "runtime/frames.hpp"
#include "runtime/strands.hpp"
#include "runtime/wheel.hpp"

namespace migoi::runtime {
namespace {

using WaiterLinks = Waiter::Links Waiter::*;

void link(Waiter*& first, Waiter* waiter, WaiterLinks links) {
    waiter->*links = {first, nullptr};
    if (first != nullptr) (first->*links).previous = waiter;
    first = waiter;
}

void unlink(Waiter*& first, const Waiter* waiter, WaiterLinks links) {
    const auto [next, previous] = waiter->*links;
    (previous != nullptr ? (previous->*links).next : first) = next;
    if (next != nullptr) (next->*links).previous = previous;
}

Waiter*& source_list(const Memory& memory, const Waiter& waiter) {
    return waiter.event != core::none ? memory.entities[waiter.source].first_waiter
                                      : memory.root(waiter.source).first_joiner;
}

Flow wait_on(Context& level, std::uint32_t source, std::uint32_t event) {
    World& world = world_of(level);
    void* room = nullptr;
    if (!gets_memory(level, [&] { room = world.arena.allocate(sizeof(Waiter)); })) return Flow::faulted;
    auto* waiter = new (room) Waiter{{}, {}, world.running, source, event};
    link(source_list(world.memory, *waiter), waiter, &Waiter::on_source);
    if (event != core::none) link(world.memory.event_waiters[event], waiter, &Waiter::on_event);
    Strand& strand = world.memory.strand(world.running);
    strand.wait = Wait::waiter;
    strand.waiter = waiter;
    return Flow::blocked;
}

bool has_depth_to_spare(Context& level, const Strand& strand) {
    if (strand.depth < world_of(level).host.limits.call_depth) return true;
    report_fault(level, detail::Fault::call_depth);
    return false;
}

/// The strand, if it still waits for the event and its wait has not been cancelled.
Strand* still_waiting(const Memory& memory, const Candidate& candidate, std::uint32_t event) {
    Strand& strand = memory.strand(candidate.strand);
    if (strand.serial != candidate.serial || strand.wait != Wait::waiter || strand.waiter->event != event)
        return nullptr;
    return memory.root(memory.root_of(candidate.strand)).has(Strand::must_change | Strand::must_end) ? nullptr
                                                                                                     : &strand;
}

/// A filter that faults lets nothing through.
bool passes_filter(Context& level, Frame& frame, const void* value) {
    World& world = world_of(level);
    const std::uint32_t filter = resume_point_of(world, frame).filter;
    if (filter == core::none) return true;
    bool passes = false;
    void* values[] = {&passes, &frame, const_cast<void*>(value)};
    return invoke(world, level, filter, self_of(world, frame), static_cast<void*>(values)) != Flow::faulted && passes;
}

void receive_event(World& world, StrandId id, const void* value) {
    Strand& strand = world.memory.strand(id);
    const core::ResumeInfo& point = resume_point_of(world, *strand.leaf);
    if (point.result != core::none) {
        const SlotView slot = slot_of(world, *strand.leaf, point.result);
        slot.type.destroy(slot.value, 1);
        slot.type.copy(slot.value, value, 1);
    }
    if (point.sender != core::none)
        core::as<Entity>(slot_of(world, *strand.leaf, point.sender).value) = world.memory.sender;
    clear_wait(world, strand);
    wake(world.memory, id);
}

}  // namespace

Flow wait_seconds(Context& level, double seconds) {
    World& world = world_of(level);
    Strand& strand = world.memory.strand(world.running);
    strand.wait = Wait::seconds;
    strand.deadline = world.memory.time + (seconds > 0 ? seconds : 0);
    schedule(world, world.running);
    return Flow::blocked;
}

Flow wait_event(Context& level, Entity source, std::uint32_t event) {
    World& world = world_of(level);
    return detail::is_alive(world.memory, source) ? wait_on(level, source.slot, event) : Flow::go_on;
}

Flow wait_fiber(Context& level, detail::Fiber fiber) {
    World& world = world_of(level);
    const StrandId target = find_fiber(world.memory, fiber);
    if (target == 0) return Flow::go_on;
    if (target == world.memory.root_of(world.running)) {
        report_fault(level, "a fiber cannot wait for itself");
        return Flow::faulted;
    }
    return wait_on(level, target, core::none);
}

Flow wait_task(Context& level, Frame* task) {
    World& world = world_of(level);
    Strand& strand = world.memory.strand(world.running);
    if (!has_depth_to_spare(level, strand)) {
        free_frame(world, task);
        return Flow::faulted;
    }
    task->migoi_caller = strand.leaf;
    strand.leaf = task;
    strand.wait = Wait::ready;
    ++strand.depth;
    return Flow::blocked;
}

Flow wait_remote_task(Context& level, Frame* task, Entity entity) {
    const detail::Fiber fiber = start_fiber(level, task, entity, false);
    return fiber != detail::Fiber{} ? wait_fiber(level, fiber) : Flow::faulted;
}

Flow wait_branches(Context& level) {
    World& world = world_of(level);
    Strand& strand = world.memory.strand(world.running);
    if (!has_depth_to_spare(level, strand)) return Flow::faulted;
    strand.wait = Wait::branches;
    strand.first_branch = 0;
    StrandId* last_link = &strand.first_branch;
    const std::vector<std::uint32_t>& branches = resume_point_of(world, *strand.leaf).branches;
    detail::work::note(world.memory, branches.size() * detail::work::per_visit);
    for (const std::uint32_t routine : branches) {
        *last_link = new_branch(level, world.running);
        if (*last_link == 0) return Flow::faulted;
        Strand& branch = world.memory.strand(*last_link);
        branch.leaf = new_frame(level, routine, self_of(world, *strand.leaf));
        if (branch.leaf == nullptr) return Flow::faulted;
        branch.leaf->migoi_caller = strand.leaf;
        last_link = &branch.next;
    }
    return Flow::blocked;
}

void clear_wait(World& world, Strand& strand) {
    if (strand.wait == Wait::waiter) {
        Waiter* waiter = strand.waiter;
        unlink(source_list(world.memory, *waiter), waiter, &Waiter::on_source);
        if (waiter->event != core::none) unlink(world.memory.event_waiters[waiter->event], waiter, &Waiter::on_event);
        world.arena.release(waiter, sizeof(Waiter));
    }
    strand.wait = Wait::resting;
}

void wake_waiters(World& world, Waiter* first, Frame* finished) {
    while (first != nullptr) {
        const StrandId id = first->strand;
        Strand& strand = world.memory.strand(id);
        first = first->on_source.next;
        if (finished != nullptr) pass_result(world, *finished, *strand.leaf);
        clear_wait(world, strand);
        wake(world.memory, id);
    }
}

bool has_room_for_receivers(Context& level, std::size_t gathered) {
    if (gathered <= most_waiting_receivers) return true;
    report_fault(level, worded([] {
                     return "unfinished events have more than " + std::to_string(most_waiting_receivers) + " receivers";
                 }));
    return false;
}

void offer_event(Context& level, Waiter* first, bool is_broadcast, std::uint32_t event, const void* value) {
    World& world = world_of(level);
    std::vector<Candidate>& candidates = world.scratch_waiters;
    const std::size_t begin = candidates.size();
    if (!has_room_for_receivers(level, begin)) return;
    std::uint64_t visits = 0;
    const auto gather = [&] {
        for (const Waiter* at = first; at != nullptr;
             at = is_broadcast ? at->on_event.next : at->on_source.next, ++visits) {
            if (at->event == event) candidates.push_back({world.memory.strand(at->strand).serial, at->strand});
        }
    };
    if (!gets_memory(level, gather)) candidates.resize(begin);
    const std::size_t end = candidates.size();
    detail::work::note(world.memory, (visits + end - begin) * detail::work::per_visit);
    std::ranges::sort(std::span(candidates).subspan(begin), {}, &Candidate::serial);
    for (std::size_t i = begin; i < end; ++i) {
        Strand* strand = still_waiting(world.memory, candidates[i], event);
        if (strand != nullptr && passes_filter(level, *strand->leaf, value))
            receive_event(world, candidates[i].strand, value);
    }
    candidates.resize(begin);
}

}  // namespace migoi::runtime
