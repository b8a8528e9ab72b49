#include "runtime/events.hpp"

#include <migoi/detail/entities.hpp>

#include "runtime/entities.hpp"
#include "runtime/frames.hpp"
#include "runtime/states.hpp"
#include "runtime/waits.hpp"

namespace migoi::runtime {
namespace {

struct Delivery {
    World& world;
    Context& level;
    std::uint32_t event;
    const void* value;

    /// False if the handler has destroyed the entity, which then gets no more of the event.
    MIGOI_INLINE bool run(Instance& instance, std::uint32_t routine) const {
        invoke(world, level, routine, &instance, const_cast<void*>(value));
        return detail::is_alive(world.memory, instance.migoi_handle);
    }

    /// False if nothing more of this instance is to run.
    MIGOI_NOINLINE bool run_state_handlers(Instance& instance) const {
        const core::ModelInfo& model = world.description.models[instance.migoi_model];
        for (const Track& track : tracks_of(world, instance)) {
            if (track.bound_for == no_state) continue;
            const auto& handlers = model.states[track.bound_for].handlers;
            const auto handler = std::ranges::find(handlers, event, &core::HandlerInfo::event);
            if (handler == handlers.end()) continue;
            const Scoped<StrandId> owner(world.owner, track.strand);
            const Scoped<bool> is_next(world.owner_is_next_state, track.change != Track::Change::none);
            if (!run(instance, handler->routine) || handler->is_last) return false;
        }
        return true;
    }

    MIGOI_INLINE void reach(Instance& instance) const {
        const EventPlan* plan = world.program->plan(instance.migoi_model).events.find(event + 1);
        if (plan == nullptr || (plan->in_states && !run_state_handlers(instance))) return;
        for (const std::uint32_t routine : plan->routines) {
            if (!run(instance, routine)) return;
        }
    }
};

}  // namespace

void send(Context& level, Entity sender, Entity target, std::uint32_t event, const void* value) {
    World& world = world_of(level);
    Memory& memory = world.memory;
    if (!detail::is_alive(memory, target)) return;
    const Scoped<Entity> from(memory.sender, sender);
    const Scoped<StrandId> no_owner(world.owner, 0);
    const std::uint64_t newer_than_event = memory.instances_made;
    if (Waiter* waiter = memory.entities[target.slot].first_waiter) [[unlikely]]
        offer_event(level, waiter, false, event, value);

    const Delivery delivery{world, level, event, value};
    for (Instance* at = memory.entities[target.slot].first_instance; at != nullptr; at = at->migoi_next_on_entity) {
        if (at->migoi_serial >= newer_than_event || !detail::is_alive(memory, target)) return;
        delivery.reach(*at);
    }
}

void broadcast(Context& level, Entity sender, std::uint32_t event, const void* value) {
    World& world = world_of(level);
    const Scoped<Entity> from(world.memory.sender, sender);
    const Scoped<StrandId> no_owner(world.owner, 0);
    offer_event(level, world.memory.event_waiters[event], true, event, value);

    const std::size_t begin = world.scratch_instances.size();
    gather_instances(world, world.program->models_handling(event));
    const Delivery delivery{world, level, event, value};
    for (std::size_t i = begin, end = world.scratch_instances.size(); i < end; ++i) {
        Instance& instance = *world.scratch_instances[i];
        if (detail::is_alive(world.memory, instance.migoi_handle)) delivery.reach(instance);
    }
    world.scratch_instances.resize(begin);
}

}  // namespace migoi::runtime
