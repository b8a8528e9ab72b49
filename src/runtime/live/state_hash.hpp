// Telling worlds apart.
#pragma once
#include "runtime/live/inspect.hpp"
#include "runtime/world.hpp"

namespace migoi::runtime {

/// Covers exactly what a save holds. The same for equal states, on every back end and platform.
std::uint64_t state_hash(const World& world);
std::uint64_t state_hash(const live::Image& image);

std::optional<live::Difference> first_difference(const World& left, const World& right);

}  // namespace migoi::runtime
