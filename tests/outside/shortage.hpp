// Makes `operator new` fail at each point of a call in turn, each time in a copy of the process.
#pragma once
#include <functional>
#include <optional>

namespace migoi::testing {

/// Runs `scenario`. For each allocation in a call that it passes to `exposed`, two copies of the process go through the
/// rest of it: in one that allocation fails, and in the other also all that follow in that call. A copy fails the test
/// if it crashes, throws, leaks or fails an expectation. Unless `$MIGOI_EVERY_ALLOCATION` is set, they are made for
/// only one allocation in `stride`.
void with_each_allocation_failing(const std::function<void()>& scenario, int stride = 1);

/// Whether this is one of the copies, and its allocation has failed.
bool has_run_short();

void run_exposed(const std::function<void()>& call);
/// Every allocation in the call fails.
void run_without_memory(const std::function<void()>& call);

template <class Call>
auto exposed(Call call) {
    std::optional<decltype(call())> result;
    run_exposed([&] { result.emplace(call()); });
    return std::move(*result);
}

}  // namespace migoi::testing
