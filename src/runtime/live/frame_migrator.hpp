// Rebuilds what one fiber or track was doing: its frames, its branches and their waits.
#pragma once
#include <map>

#include "runtime/live/value_converter.hpp"
#include "runtime/live/wait_matching.hpp"

namespace migoi::runtime::live {

struct MigratedStrand {
    const SavedStrand* saved;
    StrandId id;
};

class FrameMigrator {
public:
    FrameMigrator(Migration& migration, ValueConverter& values) : migration_(migration), values_(values) {}

    /// Gives nothing on success, else why the root cannot go on. It then rests, with the outer frames that did match,
    /// whose `defer`s are owed. A track's first frame is that of `state_body`, on `self`.
    std::string migrate(const SavedStrand& saved, StrandId root, std::uint32_t state_body = core::none,
                        Instance* self = nullptr);

    /// The root and the branches of the last call.
    [[nodiscard]] const std::vector<MigratedStrand>& strands() const { return strands_; }

    /// Once every fiber exists: begins the wait for an event or a fiber again.
    void await_source(const MigratedStrand& strand);

private:
    struct Callee {
        std::uint32_t routine;
        Instance* self;
    };

    struct Plan {
        std::vector<WaitMatch> matches;
        std::string place;  ///< For the notes on its locals.
    };

    std::string migrate_strand(const SavedStrand& saved, StrandId id, Callee first, Frame* outer);
    std::string migrate_branches(const SavedStrand& saved, StrandId id);
    std::string find_task(const SavedFrame& saved, std::uint32_t entity, const Frame* caller, Callee& callee);
    std::string push_frame(const SavedFrame& saved, Callee callee, StrandId id, Frame* caller, bool has_result);
    std::string fill_locals(const SavedFrame& saved, const Plan& plan, Frame& frame, const Strand& root);
    const Plan& plan_of(std::uint32_t saved_routine, std::uint32_t routine);
    [[nodiscard]] bool can_return_to(const Frame& caller, std::uint32_t task) const;

    Migration& migration_;
    ValueConverter& values_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, Plan> plans_;
    std::unordered_map<std::uint32_t, std::uint32_t> tasks_;
    std::vector<MigratedStrand> strands_;
};

}  // namespace migoi::runtime::live
