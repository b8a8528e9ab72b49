#include "runtime/states.hpp"

#include <utility>

#include <migoi/detail/entities.hpp>

#include "runtime/faults.hpp"
#include "runtime/fibers.hpp"
#include "runtime/frames.hpp"
#include "runtime/strands.hpp"
#include "runtime/wheel.hpp"

namespace migoi::runtime {
namespace {

using Change = Track::Change;

struct TrackView {
    Instance& instance;
    Track& track;
    const core::ModelInfo& model;
};

MIGOI_INLINE TrackView view_of(const World& world, const Strand& root) {
    return {*root.instance, track_of(world, root), world.description.models[root.instance->migoi_model]};
}

MIGOI_INLINE const StateTarget* find_state(const World& world, const Instance& instance, detail::State state) {
    return world.program->plan(instance.migoi_model).targets.find(static_cast<std::uint64_t>(state));
}

Track& track_for(Instance& instance, const StateTarget& target) {
    return core::as<Track>(core::offset_by(&instance, target.track_offset));
}

void bind(Track& track, std::uint16_t state, bool is_final, Change change) {
    track.bound_for = state;
    track.change = change;
    track.is_final = is_final;
}

MIGOI_NOINLINE void invoke_exit(Context& level, std::uint32_t exit, Instance& instance) {
    World& world = world_of(level);
    const Scoped<StrandId> no_owner(world.owner, 0);
    void* no_result = nullptr;
    invoke(world, level, exit, &instance, static_cast<void*>(&no_result));
}

MIGOI_INLINE void run_exit(Context& level, const TrackView& view) {
    if (!std::exchange(view.track.has_entered, false)) return;
    const std::uint32_t exit = view.model.states[view.track.current].exit;
    if (exit != core::none) invoke_exit(level, exit, view.instance);
}

/// Tells a track's strand that a change is recorded.
MIGOI_INLINE void interrupt(World& world, StrandId root) {
    world.memory.root(root).set(Strand::must_change);
    if (world.memory.root_of(world.running) == root) {
        world.memory.interrupted = true;
    } else {
        mark_next_turn(world.memory, root);
    }
}

MIGOI_COLD bool report_missing_state(Context& level, const Instance& instance, detail::State state) {
    const core::ModelInfo& model = world_of(level).description.models[instance.migoi_model];
    const std::string* name = world_of(level).program->name_of(static_cast<Id>(state));
    report_fault(level, worded([&] {
                     return name != nullptr ? model.name + " has no state " + *name
                                            : "goto needs a state, and this one is null";
                 }));
    return false;
}

}  // namespace

bool start_tracks(Context& level, Instance& instance) {
    World& world = world_of(level);
    const core::ModelInfo& model = world.description.models[instance.migoi_model];
    const std::span<Track> tracks = tracks_of(world, instance);
    std::ranges::fill(tracks, Track{0, no_state, no_state, no_state, Change::none, false, false});
    const std::uint32_t slot = detail::slot_of(instance.migoi_handle);
    for (std::size_t index = 0; index < tracks.size() && world.memory.entities[slot].life == Life::alive; ++index) {
        if (model.tracks[index].initial_state == core::none) continue;
        Track& track = tracks[index];
        track.strand = new_root(level, Strand::Kind::track, slot);
        if (track.strand == 0) return false;
        track.current = static_cast<std::uint16_t>(model.tracks[index].initial_state);
        bind(track, track.current, model.states[track.current].is_final, Change::now);
        Strand& root = world.memory.root(track.strand);
        root.instance = &instance;
        root.track = static_cast<std::uint16_t>(index);
        root.set(Strand::must_change);
    }
    return true;
}

bool go(Context& level, Instance& instance, detail::State state, bool next_frame) {
    World& world = world_of(level);
    const StateTarget* target = find_state(world, instance, state);
    if (target == nullptr) return report_missing_state(level, instance, state);
    Track& track = track_for(instance, *target);
    if (track.is_final || track.strand == 0) return true;
    bind(track, target->index, target->is_final, next_frame ? Change::next_frame : Change::now);
    interrupt(world, track.strand);
    return true;
}

void stop(Context& level) {
    World& world = world_of(level);
    const StrandId id = world.memory.root_of(world.running);
    const Strand& root = world.memory.root(id);
    if (root.kind != Strand::Kind::track) return cancel_root(level, id);
    Track& track = track_of(world, root);
    track.bound_for = no_state;
    track.change = Change::stop;
    interrupt(world, id);
}

bool change_state(World& world, StrandId id, Strand& root) {
    const TrackView view = view_of(world, root);
    Track& track = view.track;
    const bool leaves = track.has_entered;
    if (!unwind_if_plain(world, root)) unwind(world.ground(), id);
    run_exit(world.ground(), view);
    if (root.first_owned != 0 && leaves) cancel_owned(world.ground(), id);
    if (root.has(Strand::must_end)) return false;

    world.memory.interrupted = false;
    root.set(Strand::must_change, false);
    if (leaves) track.previous = track.current;
    track.current = track.bound_for;
    const Change change = std::exchange(track.change, Change::none);
    if (change == Change::stop) return false;
    if (change == Change::next_frame) {
        track.change = Change::now;
        sleep(world, id, root, 1);
        return false;
    }
    for (StrandId owned = root.first_owned; owned != 0; owned = world.memory.root(owned).next_owned)
        world.memory.root(owned).set(Strand::for_next_state, false);
    track.has_entered = true;
    root.leaf = new_frame(world.ground(), view.model.states[track.current].body, &view.instance);
    return root.leaf != nullptr;
}

/// A stopped track has no `current`. But every world allows one change a frame, so this one has just entered a state.
void refuse_change(World& world, StrandId root) {
    Strand& strand = world.memory.strand(root);
    const TrackView view = view_of(world, strand);
    unwind(world.ground(), root);
    bind(view.track, view.track.current, view.model.states[view.track.current].is_final, Change::none);
    strand.set(Strand::must_change, false);
    report_fault_in(world, view.model.states[view.track.current].body, worded([&] {
                        return "more than " + std::to_string(world.host.limits.state_changes) +
                               " state changes in one frame; `goto next` waits a frame";
                    }));
}

void end_track(Context& level, const Strand& root) {
    const TrackView view = view_of(world_of(level), root);
    view.track.strand = 0;
    run_exit(level, view);
}

bool in_state(Context& level, Instance& instance, detail::State state) {
    const StateTarget* target = find_state(world_of(level), instance, state);
    return target != nullptr && track_for(instance, *target).bound_for == target->index;
}

detail::State track_state(Context& level, Instance& instance, bool previous) {
    const World& world = world_of(level);
    const std::span<Track> tracks = tracks_of(world, instance);
    const StrandId running = world.running != 0 ? world.memory.root_of(world.running) : core::none;
    const auto own = std::ranges::find(tracks, running, &Track::strand);
    const Track& track = own != tracks.end() ? *own : tracks.front();
    const std::uint16_t state = previous ? track.previous : track.current;
    if (state == no_state) return {};
    return static_cast<detail::State>(core::id_of(world.description.models[instance.migoi_model].states[state].name));
}

bool set_track_paused(Context& level, Instance& instance, Id track, bool paused) {
    World& world = world_of(level);
    const auto& tracks = world.description.models[instance.migoi_model].tracks;
    const auto found =
        std::ranges::find(tracks, track, [](const core::TrackInfo& info) { return core::id_of(info.name); });
    if (found == tracks.end()) {
        report_fault(level, "the model has no such track");
        return false;
    }
    if (const StrandId root = tracks_of(world, instance)[static_cast<std::size_t>(found - tracks.begin())].strand) {
        world.memory.strand(root).set(Strand::track_paused, paused);
        update_hold(world, root);
    }
    return true;
}

}  // namespace migoi::runtime
