#include "runtime/embed/caller.hpp"

#include "runtime/embed/session.hpp"
#include "runtime/stack_walk.hpp"
#include "runtime/states.hpp"

namespace migoi {
namespace embed {
namespace {

/// The track whose own code or state's handler is running for this entity, or null.
const runtime::Strand* calling_track(const runtime::World& world, Entity me) {
    const runtime::StrandId id = world.owner == runtime::running_strand ? world.running : world.owner;
    if (id == 0) return nullptr;
    const runtime::Strand& root = world.memory.root(world.memory.root_of(id));
    return root.kind == runtime::Strand::Kind::track && root.entity == me.slot ? &root : nullptr;
}

/// That of the innermost routine that has an instance, or `none`.
std::uint32_t calling_model(const runtime::World& world, const runtime::Context& top) {
    std::uint32_t model = core::none;
    const auto consider = [&](std::uint32_t routine) {
        if (model == core::none && routine != core::none && world.description.routines[routine].has_self)
            model = world.description.routines[routine].model;
    };
    runtime::for_each_level(world, top, [&](const runtime::Context& at) { consider(world.locate(at.site).routine); });
    runtime::for_each_frame(runtime::running_frame(world),
                            [&](const runtime::Frame& at) { consider(at.migoi_routine); });
    return model;
}

/// That of the running track, or else of the running fiber. It may be null.
const runtime::Instance* running_instance(const runtime::World& world, Entity me) {
    if (const runtime::Strand* track = calling_track(world, me)) return track->instance;
    const runtime::Instance* found = nullptr;
    runtime::for_each_frame(runtime::running_frame(world), [&](const runtime::Frame& frame) {
        if (found == nullptr) found = runtime::self_of(world, frame);
    });
    return found;
}

StackLine calling_line(const runtime::World& world, const runtime::Context& top) {
    StackLine innermost{};
    const auto keep_first = [&](const StackLine& line) {
        if (innermost.file.empty()) innermost = line;
    };
    runtime::walk_levels(world, top, keep_first);
    runtime::for_each_frame(runtime::running_frame(world), [&](const runtime::Frame& frame) {
        runtime::walk_place(world, runtime::place_of(world, frame), keep_first);
    });
    return innermost;
}

}  // namespace

runtime::Instance* calling_instance(const runtime::World& world, const runtime::Context& at, Entity me) {
    const std::uint32_t model = calling_model(world, at);
    if (model == core::none) return nullptr;
    const runtime::Instance* running = running_instance(world, me);
    runtime::Instance* found = nullptr;
    for (runtime::Instance* own = world.memory.entities[me.slot].first_instance; own != nullptr;
         own = own->migoi_next_on_entity) {
        if (runtime::is_of(world, *own, model) && (found == nullptr || own == running)) found = own;
    }
    return found;
}

}  // namespace embed

Caller Context::caller() const {
    const auto& session = static_cast<embed::Session&>(side_);
    const runtime::World& world = *session.world;
    const StackLine place = embed::calling_line(world, session.here());
    const runtime::Strand* track = embed::calling_track(world, me_);
    runtime::Instance* instance = embed::calling_instance(world, session.here(), me_);
    Caller caller{.instance = me_, .file = place.file, .line = place.line};
    if (instance == nullptr) return caller;
    const core::ModelInfo& model = world.description.models[instance->migoi_model];
    caller.instance.index = instance->migoi_handle.slot >> detail::ordinal_shift;
    caller.model = model.name;
    if (track == nullptr || track->instance != instance) return caller;
    caller.track = model.tracks[track->track].name;
    const std::uint16_t state = runtime::tracks_of(world, *instance)[track->track].current;
    if (state != runtime::no_state) caller.state = model.states[state].name;
    return caller;
}

}  // namespace migoi
