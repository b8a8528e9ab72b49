#include "runtime/embed/caller.hpp"

#include "runtime/embed/session.hpp"
#include "runtime/frames.hpp"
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

/// Finds the innermost script line, and the innermost routine that has an instance.
struct CallerSearch {
    const runtime::World& world;
    Caller caller;
    std::uint32_t model = core::none;
    const runtime::Instance* likely = nullptr;

    void add(std::uint32_t index, std::uint32_t line) {
        if (index == core::none) return;
        const core::RoutineInfo& routine = world.description.routines[index];
        if (model == core::none && routine.has_self) model = routine.model;
        if (!caller.file.empty() || routine.name.empty()) return;
        caller.file = world.description.files[routine.file].path;
        caller.line = line;
    }

    void search(const runtime::Context* at) {
        for (; at != world.levels.data(); --at) {
            const runtime::Place place = at->site != 0 ? world.locate(at->site) : runtime::Place{};
            add(place.routine, place.line);
        }
        if (world.running == 0) return;
        for (const runtime::Frame* frame = world.memory.strand(world.running).leaf; frame != nullptr;
             frame = frame->migoi_caller) {
            add(frame->migoi_routine, 0);
            if (likely == nullptr) likely = runtime::self_of(world, *frame);
        }
    }

    /// The entity's instance of that model: the running fiber's or track's own, or else the oldest.
    [[nodiscard]] runtime::Instance* instance_on(Entity me, const runtime::Strand* track) const {
        runtime::Instance* found = nullptr;
        for (runtime::Instance* at = world.memory.entities[me.slot].first_instance;
             at != nullptr && model != core::none; at = at->migoi_next_on_entity) {
            if (!runtime::is_of(world, *at, model)) continue;
            const bool is_running = track != nullptr ? at == track->instance : at == likely;
            if (found == nullptr || is_running) found = at;
        }
        return found;
    }
};

}  // namespace

runtime::Instance* calling_instance(const runtime::World& world, const runtime::Context& at, Entity me) {
    CallerSearch search{world};
    search.search(&at);
    return search.instance_on(me, calling_track(world, me));
}

}  // namespace embed

Caller Context::caller() const {
    const auto& session = static_cast<embed::Session&>(side_);
    const runtime::World& world = *session.world;
    embed::CallerSearch search{world, {.instance = me_}};
    search.search(&session.here());
    const runtime::Strand* track = embed::calling_track(world, me_);
    runtime::Instance* instance = search.instance_on(me_, track);
    Caller caller = search.caller;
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
