// Entities, events, states, fibers and waits. `call.type` is the model's handle type, or the event.
#include "core/builtin_table.hpp"

namespace migoi::core {
namespace {

using detail::checked;
using detail::Fiber;
using detail::Flow;
using detail::Frame;
using detail::Instance;
using detail::Site;
using detail::State;
using Call = const BuiltinCall&;

constexpr Effects changes = effect::reads | effect::writes | effect::faults;
constexpr Effects redirects = changes | effect::interrupts;

void find_instances(Call call, const Vec3* centre, float radius) {
    auto& found = *new (call.values[0]) detail::RawArray{};
    checked(call.site.api().find_instances(call.site.mark(), call.type->model, centre, radius, found));
}

void add_entities(BuiltinTable& table) {
    table.add<Entity(Site)>("$create_entity", lib::create_entity, changes);
    table.add<Entity(Site, Entity)>("$alive", lib::alive, effect::reads | effect::faults);
    table.add<void(Site, Entity)>("destroy", lib::destroy, effect::anything);
    table.add<void(Site, Entity)>("launch", lib::launch, changes);
    table.add<void(Site, Entity, I32, double, double, double, double, Vec2, Vec2)>("$steer", lib::steer, changes);
    table.add<void(Site, Entity)>("pause", lib::pause, changes);
    table.add<void(Site, Entity)>("resume", lib::resume, changes);
    table.add<bool(Site, Entity)>("is_paused", lib::is_paused, effect::reads | effect::faults);
    table.add_generic("$add", "?(entity)", "$add<{T}>(cx, {0})", changes, [](Call call) {
        give(call,
             checked(call.site.api().add_instance(call.site.mark(), argument<Entity>(call, 0), call.type->model)));
    });
    table.add_generic("$as", "?(entity)", "$as<{T}>(cx, {0})", effect::reads, [](Call call) {
        give(call,
             detail::cast_handle(call.site.world(), argument<Entity>(call, 0), {call.type->model, call.type->count}));
    });
    table.add_generic("$all", "?()", "$all<{T}>(cx)", effect::reads,
                      [](Call call) { find_instances(call, nullptr, 0); });
    // As something that faults, it is over before a `pos` is reached for writing, which is when its index hears of
    // that.
    table.add_generic("$near", "?(vec3, float)", "$all_near<{T}>(cx, {0}, {1})", effect::reads | effect::faults,
                      [](Call call) { find_instances(call, &argument<Vec3>(call, 0), argument<float>(call, 1)); });
}

void add_components(BuiltinTable& table) {
    table.add_generic("$as_component", "?(entity)", "$as_component<{T}>(cx, {0})", effect::reads, [](Call call) {
        const Entity entity = argument<Entity>(call, 0);
        give(call, call.site.api().has_component(call.site.mark(), entity, call.type.index()) ? entity : Entity{});
    });
    table.add_generic("$add_component", "?(entity)", "$add_component<{T}>(cx, {0})", changes, [](Call call) {
        const Entity entity = argument<Entity>(call, 0);
        checked(call.site.api().add_component(call.site.mark(), entity, call.type.index()));
        give(call, entity);
    });
}

void add_events(BuiltinTable& table) {
    table.add<Entity(Site)>("$sender", lib::sender, effect::reads);
    table.add_generic("$send", "void(entity, entity, ?)", "$send(cx, {0}, {1}, {2})", effect::anything, [](Call call) {
        call.site.api().send(call.site.mark(), argument<Entity>(call, 0), argument<Entity>(call, 1), call.type.index(),
                             call.values[3]);
    });
    table.add_generic("$broadcast", "void(entity, ?)", "$broadcast(cx, {0}, {1})", effect::anything, [](Call call) {
        call.site.api().broadcast(call.site.mark(), argument<Entity>(call, 0), call.type.index(), call.values[2]);
    });
}

void add_states(BuiltinTable& table) {
    table.add<void(Site, Instance&, State)>("$go", lib::go, redirects);
    table.add<void(Site, Instance&, State)>("$go_next", lib::go_next, redirects);
    table.add<void(Site)>("$stop", lib::stop, redirects);
    table.add<bool(Site, Instance&, State)>("$in_state", lib::in_state, effect::reads);
    table.add<State(Site, Instance&)>("$current_state", lib::current_state, effect::reads);
    table.add<State(Site, Instance&)>("$previous_state", lib::previous_state, effect::reads);
    table.add<void(Site, Instance&, Id)>("$pause_track", lib::pause_track, changes);
    table.add<void(Site, Instance&, Id)>("$resume_track", lib::resume_track, changes);
    table.add<bool(Site, detail::Timer&, I32)>("$every_frames", lib::every_frames, effect::reads);
    table.add<bool(Site, detail::Timer&, double)>("$every_seconds", lib::every_seconds, effect::reads);
}

void add_waits(BuiltinTable& table) {
    table.add<I32(Site)>("$frame", lib::frame, effect::reads);
    table.add<double(Site)>("$time", lib::time, effect::reads);
    table.add<float(Site)>("$dt", lib::dt, effect::reads);
    table.add<void(Site, I32)>("$ticks", detail::charge, effect::faults).cpp = "MIGOI_TICKS({0})";
    table.add<Flow(I32)>("$wait_frames", lib::wait_frames);
    table.add<Flow(Site, double)>("$wait_seconds", lib::wait_seconds, changes);
    table.add<Flow(Site, Fiber)>("$wait_fiber", lib::wait_fiber, changes);
    table.add<Flow(Site, Frame*)>("$wait_task", lib::wait_task, changes);
    table.add<Flow(Site, Entity, Frame*)>("$wait_task_on", lib::wait_task_on, changes);
    table.add<Flow(Site)>("$wait_branches", lib::wait_branches, changes);
    table.add_generic("$wait_event", "flow(entity)", "$wait_event<{T}>(cx, {0})", changes, [](Call call) {
        give(call, detail::checked_wait(
                       call.site.api().wait_event(call.site.mark(), argument<Entity>(call, 0), call.type.index())));
    });
    table.add<Fiber(Site, Entity, Frame*)>("$start", lib::start, changes);
    table.add<Fiber(Site, Entity, Frame*)>("$start_detached", lib::start_detached, changes);
    table.add<void(Site, Fiber)>("cancel", lib::cancel, effect::anything);
    table.add<bool(Site, Fiber)>("is_running", lib::is_running, effect::reads);
}

}  // namespace

void add_world(BuiltinTable& table) {
    add_entities(table);
    add_components(table);
    add_events(table);
    add_states(table);
    add_waits(table);
}

}  // namespace migoi::core
