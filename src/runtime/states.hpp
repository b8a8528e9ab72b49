// Tracks and their states.
#pragma once
#include "runtime/world.hpp"

namespace migoi::runtime {

inline std::span<Track> tracks_of(const World& world, Instance& instance) {
    const core::ModelInfo& model = world.description.models[instance.migoi_model];
    return {static_cast<Track*>(core::offset_by(&instance, model.size)), model.tracks.size()};
}

/// Gives each track a strand, bound for its initial state. False after a fault.
bool start_tracks(Context& level, Instance& instance);

/// Records a `goto`. False after a fault.
bool go(Context& level, Instance& instance, detail::State state, bool next_frame);

/// Records `stop` for the running track, or cancels the running fiber.
void stop(Context& level);

/// In a track's own turn: leaves its state and carries out the recorded change. True if it has code to run now.
bool change_state(World& world, StrandId root);

/// Drops the change that would pass the limit for one frame, and reports that.
void refuse_change(World& world, StrandId root);

/// Runs the `exit` that a cancelled track owes.
void end_track(Context& level, const Strand& root);

bool in_state(Context& level, Instance& instance, detail::State state);

/// The current or previous state of the running track if that is the instance's, else of its main track.
detail::State track_state(Context& level, Instance& instance, bool previous);

bool set_track_paused(Context& level, Instance& instance, Id track, bool paused);

}  // namespace migoi::runtime
