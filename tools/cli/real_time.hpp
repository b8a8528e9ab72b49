#pragma once
#include "driver/run.hpp"

namespace migoi::cli {

/// Takes a step each `dt` until the run is over. The first Ctrl-C ends it too, and a second one ends the process.
Result<Done> run_in_real_time(driver::Run& run, const std::function<void()>& after_step);

}  // namespace migoi::cli
