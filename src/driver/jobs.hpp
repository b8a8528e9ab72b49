// Runs pieces of work side by side.
#pragma once
#include <functional>

#include "core/result.hpp"

namespace migoi::driver {

/// Calls `work` with each number below `count`, on up to `threads` threads, or with 0 on one for each processor. After
/// an error it starts no more, and gives that of the lowest number.
Result<Done> run_jobs(std::size_t count, unsigned threads, const std::function<Result<Done>(std::size_t)>& work);

}  // namespace migoi::driver
