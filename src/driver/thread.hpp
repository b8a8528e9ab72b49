// A thread whose stack has a chosen size, which the standard library cannot make.
#pragma once
#include <cstddef>
#include <functional>
#include <system_error>

namespace migoi::driver {

/// Runs `work` on a new thread and `meanwhile` on this one, and waits for both. Neither may throw. After an error,
/// neither has run.
std::error_code run_on_new_thread(std::size_t stack_bytes, std::function<void()> work,
                                  const std::function<void()>& meanwhile);

}  // namespace migoi::driver
