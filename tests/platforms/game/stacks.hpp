// Runs code on the small stacks that job systems have. Overflowing one ends the process.
#pragma once
#include <cstddef>
#include <functional>

namespace migoi::testing {

void on_thread(std::size_t stack_bytes, std::function<void()> work);
void on_fiber(std::size_t stack_bytes, std::function<void()> work);

}  // namespace migoi::testing
