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

TrackView view_of(const World& world, const Strand& root) {
    Instance* instance = world.memory.entities[root.entity].first_instance;
    for (int rest = root.ordinal; rest > 0; --rest) instance = instance->migoi_next_on_entity;
    return {*instance, tracks_of(world, *instance)[root.track], world.description.models[instance->migoi_model]};
}

const std::uint16_t* find_state(const World& world, const Instance& instance, detail::State state) {
    return world.program->plan(instance.migoi_model).states.find(static_cast<std::uint64_t>(state));
}

void bind(Track& track, const core::ModelInfo& model, std::uint16_t state, Change change) {
    track.bound_for = state;
    track.change = change;
    track.is_final = model.states[state].is_final;
}

void run_exit(Context& level, const TrackView& view) {
    if (!std::exchange(view.track.has_entered, false)) return;
    const std::uint32_t exit = view.model.states[view.track.current].exit;
    if (exit == core::none) return;
    World& world = world_of(level);
    const Scoped<StrandId> no_owner(world.owner, 0);
    void* no_result = nullptr;
    invoke(world, level, exit, &view.instance, static_cast<void*>(&no_result));
}

/// Tells a track's strand that a change is recorded.
void interrupt(World& world, Strand& root) {
    root.set(Strand::must_change);
    if (world.running != 0 && world.memory.strand(world.running).position == root.position) {
        world.memory.interrupted = true;
    } else {
        mark_next_turn(world.memory, root.position);
    }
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
        bind(track, model, track.current, Change::now);
        Strand& root = world.memory.strand(track.strand);
        root.ordinal = static_cast<std::uint8_t>(instance.migoi_handle.slot >> detail::ordinal_shift);
        root.track = static_cast<std::uint16_t>(index);
        root.set(Strand::must_change);
    }
    return true;
}

bool go(Context& level, Instance& instance, detail::State state, bool next_frame) {
    World& world = world_of(level);
    const core::ModelInfo& model = world.description.models[instance.migoi_model];
    const std::uint16_t* index = find_state(world, instance, state);
    if (index == nullptr) {
        const std::string* name = world.program->name_of(static_cast<Id>(state));
        report_fault(level, name != nullptr ? model.name + " has no state " + *name
                                            : "goto needs a state, and this one is null");
        return false;
    }
    Track& track = tracks_of(world, instance)[model.states[*index].track];
    if (track.is_final || track.strand == 0) return true;
    bind(track, model, *index, next_frame ? Change::next_frame : Change::now);
    interrupt(world, world.memory.strand(track.strand));
    return true;
}

void stop(Context& level) {
    World& world = world_of(level);
    Strand& root = world.memory.root_of(world.memory.strand(world.running));
    if (root.kind != Strand::Kind::track) {
        cancel_root(level, world.memory.turn_order[root.position]);
        return;
    }
    Track& track = view_of(world, root).track;
    track.bound_for = no_state;
    track.change = Change::stop;
    interrupt(world, root);
}

bool change_state(World& world, StrandId root) {
    Strand& strand = world.memory.strand(root);
    const TrackView view = view_of(world, strand);
    Track& track = view.track;
    const bool leaves = track.has_entered;
    unwind(world.ground(), root);
    run_exit(world.ground(), view);
    if (strand.first_owned != 0 && leaves) cancel_owned(world.ground(), root);
    if (strand.has(Strand::must_end)) return false;

    world.memory.interrupted = false;
    strand.set(Strand::must_change, false);
    if (leaves) track.previous = track.current;
    track.current = track.bound_for;
    const Change change = std::exchange(track.change, Change::none);
    if (change == Change::stop) return false;
    if (change == Change::next_frame) {
        track.change = Change::now;
        sleep(world, root, strand, 1);
        return false;
    }
    for (StrandId id = strand.first_owned; id != 0; id = world.memory.strand(id).next_owned) {
        world.memory.strand(id).set(Strand::for_next_state, false);
    }
    track.has_entered = true;
    strand.leaf = new_frame(world.ground(), view.model.states[track.current].body, &view.instance);
    return strand.leaf != nullptr;
}

void refuse_change(World& world, StrandId root) {
    Strand& strand = world.memory.strand(root);
    const TrackView view = view_of(world, strand);
    unwind(world.ground(), root);
    bind(view.track, view.model, view.track.current, Change::none);
    strand.set(Strand::must_change, false);
    report_fault_in(world, view.model.states[view.track.current].body,
                    "more than " + std::to_string(world.host.limits.state_changes) +
                        " state changes in one frame; `goto next` waits a frame");
}

void end_track(Context& level, const Strand& root) {
    const TrackView view = view_of(world_of(level), root);
    view.track.strand = 0;
    run_exit(level, view);
}

bool in_state(Context& level, Instance& instance, detail::State state) {
    const World& world = world_of(level);
    const std::uint16_t* index = find_state(world, instance, state);
    if (index == nullptr) return false;
    return tracks_of(world, instance)[world.description.models[instance.migoi_model].states[*index].track].bound_for ==
           *index;
}

detail::State track_state(Context& level, Instance& instance, bool previous) {
    const World& world = world_of(level);
    const std::span<Track> tracks = tracks_of(world, instance);
    const StrandId running =
        world.running != 0 ? world.memory.turn_order[world.memory.strand(world.running).position] : core::none;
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
