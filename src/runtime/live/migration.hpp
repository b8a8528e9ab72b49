// What the parts of one migration share.
#pragma once
#include "runtime/entities.hpp"
#include "runtime/live/names.hpp"
#include "runtime/live/report.hpp"
#include "runtime/live/saved_values.hpp"
#include "runtime/world.hpp"

namespace migoi::runtime::live {

struct Migration {
    Migration(const Image& source, World& target)
        : schema(source.schema), state(source.state), world(target), names(*target.program), saved(source) {}

    /// What a saved instance has become. Null if its model is gone.
    [[nodiscard]] Instance* instance(std::uint32_t slot, std::uint32_t saved_ordinal) const {
        return instances[first_instances[slot] + saved_ordinal];
    }

    [[nodiscard]] detail::Site site() const { return {&world.ground(), 0}; }

    const Schema& schema;
    const SavedState& state;
    World& world;
    ProgramNames names;
    SavedValues saved;
    MigrationReport report;
    Notes notes{report};

    std::vector<Instance*> instances;          ///< In the order of the saved ones.
    std::vector<std::size_t> first_instances;  ///< For each slot, where its entity's begin.
};

}  // namespace migoi::runtime::live
