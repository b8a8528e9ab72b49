#include "runtime/live/root_migrator.hpp"

#include <algorithm>

#include <migoi/detail/entities.hpp>

#include "runtime/entities.hpp"
#include "runtime/fibers.hpp"
#include "runtime/frames.hpp"
#include "runtime/states.hpp"
#include "runtime/strands.hpp"
#include "runtime/wheel.hpp"

namespace migoi::runtime::live {
namespace {

using core::none;
using Change = Track::Change;

bool has_faulted(const SavedRoot& saved) {
    return saved.is_track && saved.track.has_entered && saved.strand.frames.empty() && !saved.track.must_change;
}

void bind_to_initial_state(Track& track, Strand& root, const core::ModelInfo& model) {
    track.bound_for = static_cast<std::uint16_t>(model.tracks[root.track].initial_state);
    track.is_final = model.states[track.bound_for].is_final;
    track.change = Change::now;
    root.set(Strand::must_change);
}

}  // namespace

bool needs_edition(const SavedState& state) { return std::ranges::any_of(state.roots, has_faulted); }

std::uint16_t RootMigrator::TrackPair::state(OneBased saved_state) const {
    const std::uint32_t found = saved_state != 0 ? matches.states[saved_state - 1] : none;
    return found != none && model.states[found].track == index ? static_cast<std::uint16_t>(found) : no_state;
}

std::string RootMigrator::TrackPair::name_of(OneBased saved_state) const {
    return saved_model.name + "." + saved_model.states[saved_state - 1];
}

void RootMigrator::migrate_all() {
    const SavedState& state = migration_.state;
    for (const SavedRoot& root : state.roots) root.is_track ? migrate_track(root) : migrate_fiber(root);
    migration_.world.memory.strands_made = state.strands_made;
    for (const MigratedStrand& strand : waiting_) frames_.await_source(strand);
    for (std::uint32_t slot = 1; slot <= state.entities.size(); ++slot) {
        const std::vector<SavedInstance>& instances = state.entity_at(slot).instances;
        for (std::uint32_t ordinal = 0; ordinal < instances.size(); ++ordinal) {
            if (Instance* instance = migration_.instance(slot, ordinal))
                start_new_tracks(instances[ordinal], *instance);
        }
    }
    rebuild_wheel(migration_.world);
}

void RootMigrator::keep_strands() {
    for (const MigratedStrand& strand : frames_.strands()) {
        owners_[strand.saved->serial] = strand.id;
        if (strand.saved->awaits == Awaits::event || strand.saved->awaits == Awaits::fiber) waiting_.push_back(strand);
    }
}

void RootMigrator::migrate_fiber(const SavedRoot& saved) {
    World& world = migration_.world;
    const StrandId id = detail::checked(new_root(world.ground(), Strand::Kind::fiber, saved.entity));
    std::string failure = frames_.migrate(saved.strand, id);
    const auto owner = owners_.find(saved.owner);
    if (failure.empty() && saved.owner != 0 && owner == owners_.end()) failure = "it ends with what started it";
    if (!failure.empty()) {
        migration_.notes.dropped("fiber " + migration_.schema.routines[saved.strand.frames[0].routine].key, failure);
        repairs_.push_back({id, Remedy::drop});
        return;
    }
    if (saved.owner != 0) set_owner(world.memory, id, owner->second);
    world.memory.strand(id).set(Strand::for_next_state, saved.is_for_next_state);
    keep_strands();
    ++migration_.report.fibers_kept;
}

const RootMigrator::ModelMatches& RootMigrator::matches_of(const SavedInstance& saved, const Instance& instance) {
    const auto [entry, is_new] = models_.try_emplace(saved.model);
    if (is_new) {
        const SavedModel& from = migration_.schema.models[saved.model];
        const core::ModelInfo& to = migration_.world.description.models[instance.migoi_model];
        ModelMatches& matches = entry->second;
        matches = {match_members(from.states, to.states), match_members(from.tracks, to.tracks),
                   std::vector<bool>(to.tracks.size())};
        for (std::size_t i = 0; i < from.tracks.size(); ++i) {
            if (matches.tracks[i] != none) matches.had_states[matches.tracks[i]] = from.initial_states[i] != 0;
        }
    }
    return entry->second;
}

StrandId RootMigrator::add_track(Instance& instance, std::uint32_t index) {
    World& world = migration_.world;
    const StrandId id = new_root(world.ground(), Strand::Kind::track, detail::slot_of(instance.migoi_handle));
    Strand& root = world.memory.strand(detail::checked(id));
    root.instance = &instance;
    root.track = static_cast<std::uint16_t>(index);
    return tracks_of(world, instance)[index].strand = id;
}

void RootMigrator::migrate_track(const SavedRoot& saved) {
    Instance* instance = migration_.instance(saved.entity, saved.track.instance);
    if (instance == nullptr) return;
    World& world = migration_.world;
    const SavedInstance& saved_instance = migration_.state.entity_at(saved.entity).instances[saved.track.instance];
    const ModelMatches& matches = matches_of(saved_instance, *instance);
    const TrackPair pair{saved,     migration_.schema.models[saved_instance.model],  matches,
                         *instance, world.description.models[instance->migoi_model], matches.tracks[saved.track.index]};
    if (pair.index == none || pair.model.tracks[pair.index].initial_state == none) {
        migration_.notes.dropped("track " + pair.saved_model.name + "." + pair.saved_model.tracks[saved.track.index],
                                 pair.index == none ? "the track is gone" : "it has no states any more");
        return;
    }
    Strand& root = world.memory.strand(add_track(*instance, pair.index));
    root.serial = saved.strand.serial;
    root.set(Strand::must_change, saved.track.must_change);
    if (saved.track.is_paused) root.set(Strand::track_paused | Strand::is_held);
    Track& track = tracks_of(world, *instance)[pair.index];
    if (restore_states(pair, track, root)) resume_state(pair, track);
}

/// False if the state that it was in is gone.
bool RootMigrator::restore_states(const TrackPair& pair, Track& track, Strand& root) {
    const SavedTrack& saved = pair.saved.track;
    track.current = pair.state(saved.current);
    track.previous = pair.state(saved.previous);
    track.bound_for = pair.state(saved.bound_for);
    track.change = static_cast<Change>(saved.change);
    track.is_final = track.bound_for != no_state ? pair.model.states[track.bound_for].is_final : saved.is_final;
    const bool lost_current = saved.current != 0 && track.current == no_state;
    const bool lost_next = saved.bound_for != 0 && track.bound_for == no_state;
    track.has_entered = saved.has_entered && !lost_current;
    if (lost_next) bind_to_initial_state(track, root, pair.model);
    if (lost_current || lost_next) {
        migration_.notes.restarted(
            "track " + pair.saved_model.name + "." + pair.saved_model.tracks[saved.index],
            "the state `" + pair.name_of(lost_next ? saved.bound_for : saved.current) + "` is gone");
    }
    if (!lost_current) return true;
    track.current = track.bound_for;
    root.set(Strand::must_change);
    return false;
}

void RootMigrator::resume_state(const TrackPair& pair, const Track& track) {
    const SavedRoot& saved = pair.saved;
    const std::uint32_t body = track.has_entered ? pair.model.states[track.current].body : none;
    std::string failure = frames_.migrate(saved.strand, track.strand, body, &pair.instance);
    if (track.has_entered && has_faulted(saved) && has_code_changed_) failure = "it had faulted";
    if (failure.empty()) {
        keep_strands();
        ++migration_.report.tracks_kept;
        return;
    }
    bool has_entered = true;
    if (!saved.strand.frames.empty()) {
        const SavedFrame& frame = saved.strand.frames.front();
        const SavedRoutine& routine = migration_.schema.routines[frame.routine];
        has_entered = frame.wait != 0 && !routine.waits[frame.wait - 1].nesting.starts_with("enter");
    }
    if (has_entered) owners_[saved.strand.serial] = track.strand;
    migration_.notes.restarted("state " + pair.name_of(saved.track.current), failure);
    repairs_.push_back(
        {track.strand, has_entered ? Remedy::restart_body : Remedy::restart_state, &pair.instance, body});
}

void RootMigrator::start_new_tracks(const SavedInstance& saved, Instance& instance) {
    World& world = migration_.world;
    const core::ModelInfo& model = world.description.models[instance.migoi_model];
    const std::vector<bool>& had_states = matches_of(saved, instance).had_states;
    for (std::uint32_t index = 0; index < model.tracks.size(); ++index) {
        Track& track = tracks_of(world, instance)[index];
        if (track.strand != 0 || model.tracks[index].initial_state == none) continue;
        // One that had states and no strand had passed the limit on fibers.
        if (had_states[index]) continue;
        bind_to_initial_state(track, world.memory.strand(add_track(instance, index)), model);
        track.current = track.bound_for;
    }
}

void RootMigrator::settle() {
    World& world = migration_.world;
    for (const Repair& repair : repairs_) {
        if (world.memory.strand(repair.root).wait == Wait::ended) continue;
        world.refill_budget();
        repair.remedy == Remedy::drop ? cancel_root(world.ground(), repair.root) : restart(repair);
        free_dead_entities(world);
    }
}

/// As in a turn, the track is busy while its `defer`s run, so that what they ask of it waits until they are done.
void RootMigrator::restart(const Repair& repair) {
    World& world = migration_.world;
    Strand& root = world.memory.strand(repair.root);
    root.set(Strand::is_busy);
    unwind(world.ground(), repair.root);
    root.set(Strand::is_busy, false);
    if (root.has(Strand::must_end)) return cancel_root(world.ground(), repair.root);
    if (root.has(Strand::hold_changed)) update_hold(world, repair.root);

    root.leaf = new_frame(world.ground(), repair.state_body, repair.instance);
    if (root.leaf == nullptr) return;
    // A state's last wait is the one after which its body starts again.
    if (repair.remedy == Remedy::restart_body)
        root.leaf->migoi_resume = static_cast<std::uint16_t>(routine_of(world, *root.leaf).resume_points.size());
    wake(world.memory, repair.root);
}

}  // namespace migoi::runtime::live
