#include "runtime/events.hpp"

#include <migoi/detail/entities.hpp>

#include "runtime/entities.hpp"
#include "runtime/faults.hpp"
#include "runtime/frames.hpp"
#include "runtime/states.hpp"
#include "runtime/waits.hpp"

namespace migoi::runtime {
namespace {

/// For as long as an event's handlers run.
class Sending {
public:
    Sending(World& world, Entity sender) : from_(world.memory.sender, sender), no_owner_(world.owner, 0) {}

private:
    Scoped<Entity> from_;
    Scoped<StrandId> no_owner_;
};

/// An entity that a handler destroys gets no more of the event.
bool is_alive(World& world, const Instance& instance) { return detail::is_alive(world.memory, instance.migoi_handle); }

/// False if nothing more of this instance is to run.
MIGOI_NOINLINE bool run_state_handlers(Context& level, Instance& instance, std::uint32_t event, void* value) {
    World& world = world_of(level);
    const core::ModelInfo& model = world.description.models[instance.migoi_model];
    for (const Track& track : tracks_of(world, instance)) {
        if (track.bound_for == no_state) continue;
        const auto& handlers = model.states[track.bound_for].handlers;
        const auto handler = std::ranges::find(handlers, event, &core::HandlerInfo::event);
        if (handler == handlers.end()) continue;
        const Scoped<StrandId> owner(world.owner, track.strand);
        const Scoped<bool> is_next(world.owner_is_next_state, track.change != Track::Change::none);
        invoke(world, level, handler->routine, &instance, value);
        if (handler->is_last || !is_alive(world, instance)) return false;
    }
    return true;
}

/// For a plan that has a first handler.
MIGOI_INLINE void run_model_handlers(World& world, Context& level, Instance& instance, const EventPlan& plan,
                                     void* value) {
    invoke(world, level, plan.first, &instance, value);
    for (const Code* next = world.events.handlers(plan.rest); next->entry != nullptr && is_alive(world, instance);
         ++next)
        invoke(world, level, *next, &instance, value);
}

void reach(Context& level, Instance& instance, std::uint32_t event, const void* constant_value) {
    World& world = world_of(level);
    void* value = const_cast<void*>(constant_value);
    const EventPlan& plan = world.events.cell(event, instance.migoi_model);
    if (plan.event != event || (plan.in_states && !run_state_handlers(level, instance, event, value))) return;
    if (plan.first.entry != nullptr) run_model_handlers(world, level, instance, plan, value);
}

MIGOI_NOINLINE void send_to_all_parts(Context& level, Entity sender, Entity target, std::uint32_t event,
                                      const void* value) {
    World& world = world_of(level);
    const Sending sending(world, sender);
    const std::uint64_t newer_than_event = world.memory.instances_made;
    const EntityRecord& record = detail::record_of(world.memory, target);
    Instance* at = record.first_instance;
    if (record.first_waiter != nullptr) offer_event(level, record.first_waiter, false, event, value);
    for (; at != nullptr && at->migoi_serial < newer_than_event && is_alive(world, *at); at = at->migoi_next_on_entity)
        reach(level, *at, event, value);
}

}  // namespace

/// Mostly an entity has one model and nothing waits on it. The handler is then found without reading the instance, as
/// the time until that call is known is what a send costs most.
void send(Context& level, Entity sender, Entity target, std::uint32_t event, const void* value) {
    World& world = world_of(level);
    const EntityRecord& record = detail::record_of(world.memory, target);
    if (record.generation != target.generation) [[unlikely]]
        return;
    Instance* instance = record.first_instance;
    if (record.first_waiter != nullptr || instance == nullptr || instance->migoi_next_on_entity != nullptr) [[unlikely]]
        return send_to_all_parts(level, sender, target, event, value);
    const EventPlan& plan = world.events.cell(event, record.first_model);
    if (plan.event != event) return;
    if (plan.in_states) return send_to_all_parts(level, sender, target, event, value);
    const Sending sending(world, sender);
    run_model_handlers(world, level, *instance, plan, const_cast<void*>(value));
}

void broadcast(Context& level, Entity sender, std::uint32_t event, const void* value) {
    World& world = world_of(level);
    const Sending sending(world, sender);
    offer_event(level, world.memory.event_waiters[event], true, event, value);

    const std::size_t begin = world.scratch_instances.size();
    if (!has_room_for_receivers(level, begin)) return;
    if (!gets_memory(level, [&] { gather_instances(world, world.events.models_handling(event)); }))
        world.scratch_instances.resize(begin);
    for (std::size_t i = begin, end = world.scratch_instances.size(); i < end; ++i) {
        Instance& instance = *world.scratch_instances[i];
        if (is_alive(world, instance)) reach(level, instance, event, value);
    }
    world.scratch_instances.resize(begin);
}

}  // namespace migoi::runtime
