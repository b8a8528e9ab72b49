// What a game may do to a world between two steps without changing what the world does.
#pragma once
#include "driver/backends.hpp"
#include "driver/run.hpp"

namespace migoi::testing {

using Disturbance = std::function<void(driver::Run&)>;

/// Each with its name, for one run of either program. They throw if something fails or is reported.
std::vector<std::pair<std::string, Disturbance>> disturbances(const driver::ProgramPointer& interpreted,
                                                              const driver::ProgramPointer& native);

}  // namespace migoi::testing
