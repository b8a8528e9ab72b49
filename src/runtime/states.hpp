// Tracks and their states.
#pragma once
#include <utility>

#include "runtime/world.hpp"

namespace migoi::runtime {

inline std::span<Track> tracks_of(const World& world, Instance& instance) {
    const core::ModelInfo& model = world.description.models[instance.migoi_model];
    return {static_cast<Track*>(core::offset_by(&instance, model.size)), model.tracks.size()};
}

inline Track& track_of(const World& world, const Strand& root) {
    const std::uint32_t tracks_offset = world.program->plan(root.instance->migoi_model).tracks_offset;
    return static_cast<Track*>(core::offset_by(root.instance, tracks_offset))[root.track];
}

/// Gives each track a strand, bound for its initial state. False after a fault.
bool start_tracks(Context& level, Instance& instance);

/// Records a `goto`. False after a fault.
bool go(Context& level, Instance& instance, detail::State state, bool next_frame);

/// Records `stop` for the running track, or cancels the running fiber.
void stop(Context& level);

/// In a track's own turn: leaves its state and carries out the recorded change. True if it has code to run now.
bool change_state(World& world, StrandId id, Strand& root);

/// The common case of `change_state`, for a root whose code has just been interrupted: leaving the state runs and frees
/// nothing, and the next one can take over its frame. Else it does nothing and gives false.
MIGOI_INLINE bool change_in_place(World& world, Strand& root) {
    if (root.flags != (Strand::is_busy | Strand::must_change) || root.first_owned != 0) return false;
    Frame& frame = *root.leaf;
    Track& track = track_of(world, root);
    if (root.wait == Wait::waiter || root.wait == Wait::branches) return false;
    if (frame.migoi_caller != nullptr || frame.migoi_defer != 0 || track.change != Track::Change::now) return false;
    const std::vector<StatePlan>& states = world.program->plan(root.instance->migoi_model).states;
    const StatePlan& from = states[track.current];
    const StatePlan& to = states[track.bound_for];
    if (!from.is_plain || from.frame_size != to.frame_size) return false;

    world.memory.interrupted = false;
    root.flags = Strand::is_busy;
    root.wait = Wait::resting;
    track.previous = std::exchange(track.current, track.bound_for);
    track.change = Track::Change::none;
    auto& fresh = *static_cast<detail::ModelFrame*>(clear_piece(&frame, to.frame_size));
    fresh.migoi_routine = to.body;
    fresh.migoi_self = root.instance;
    return true;
}

/// Drops the change that would pass the limit for one frame, and reports that.
void refuse_change(World& world, StrandId root);

/// Runs the `exit` that a cancelled track owes.
void end_track(Context& level, const Strand& root);

bool in_state(Context& level, Instance& instance, detail::State state);

/// The current or previous state of the running track if that is the instance's, else of its main track.
detail::State track_state(Context& level, Instance& instance, bool previous);

bool set_track_paused(Context& level, Instance& instance, Id track, bool paused);

}  // namespace migoi::runtime
