// Telling worlds apart.
#pragma once
#include "runtime/world.hpp"

namespace migoi::runtime {

/// The same for equal states, on every back end and platform.
std::uint64_t state_hash(const World& world);

struct StateDifference {
    std::string path;  ///< Such as `entity#3.Guard.route[2].pause`.
    std::string left;
    std::string right;
};

std::optional<StateDifference> first_difference(const World& left, const World& right);

}  // namespace migoi::runtime
