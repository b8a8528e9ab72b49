// Decides for each fiber and track whether it goes on, restarts or is dropped.
#pragma once
#include "runtime/live/frame_migrator.hpp"

namespace migoi::runtime::live {

/// Only a track that has faulted cares whether the code has changed, and finding that out takes a pass over the
/// program.
bool needs_edition(const SavedState& state);

class RootMigrator {
public:
    RootMigrator(Migration& migration, ValueConverter& values) : migration_(migration), frames_(migration, values) {}

    /// Runs no scripts.
    void migrate_all();

    /// Carries out the restarts and drops. That runs `defer`s, so the world must be whole.
    void settle();

private:
    struct ModelMatches {
        std::vector<std::uint32_t> states;
        std::vector<std::uint32_t> tracks;
        std::vector<bool> had_states;  ///< For each of the present tracks.
    };

    /// One saved track and what it has become.
    struct TrackPair {
        const SavedRoot& saved;
        const SavedModel& saved_model;
        const ModelMatches& matches;
        Instance& instance;
        const core::ModelInfo& model;
        std::uint32_t index;

        /// `no_state` if the track no longer has it.
        [[nodiscard]] std::uint16_t state(OneBased saved_state) const;
        [[nodiscard]] std::string name_of(OneBased saved_state) const;
    };

    enum class Remedy : std::uint8_t { drop, restart_state, restart_body };

    struct Repair {
        StrandId root;
        Remedy remedy;
        Instance* instance = nullptr;
        std::uint32_t state_body = core::none;
    };

    void migrate_fiber(const SavedRoot& saved);
    void migrate_track(const SavedRoot& saved);
    bool restore_states(const TrackPair& pair, Track& track, Strand& root);
    void resume_state(const TrackPair& pair, const Track& track);
    void start_new_tracks(const SavedInstance& saved, Instance& instance);
    StrandId add_track(Instance& instance, std::uint32_t index);
    void keep_strands();
    void restart(const Repair& repair);
    const ModelMatches& matches_of(const SavedInstance& saved, const Instance& instance);

    Migration& migration_;
    FrameMigrator frames_;
    bool has_code_changed_ =
        needs_edition(migration_.state) && migration_.schema.edition != edition_of(migration_.world.description);
    std::map<std::uint32_t, ModelMatches> models_;
    std::unordered_map<std::uint64_t, StrandId> owners_;  ///< By serial, the strands whose fibers may go on.
    std::vector<MigratedStrand> waiting_;
    std::vector<Repair> repairs_;
};

}  // namespace migoi::runtime::live
