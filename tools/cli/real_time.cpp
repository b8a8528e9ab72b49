#include "cli/real_time.hpp"

#include <atomic>
#include <chrono>
#include <csignal>
#include <thread>

namespace migoi::cli {
namespace {

/// Windows runs the handler on a thread of its own.
std::atomic<bool> is_interrupted = false;

void note_interruption(int signal) {
    is_interrupted = true;
    std::signal(signal, SIG_DFL);
}

}  // namespace

Result<Done> run_in_real_time(driver::Run& run, const std::function<void()>& after_step) {
    using Clock = std::chrono::steady_clock;
    const auto period = std::chrono::duration_cast<Clock::duration>(std::chrono::duration<float>(runtime::default_dt));
    std::signal(SIGINT, note_interruption);
    for (Clock::time_point due = Clock::now(); !run.is_over() && !is_interrupted;) {
        std::this_thread::sleep_until(due);
        if (Result<Done> stepped = run.step(); !stepped) return stepped;
        after_step();
        // Time lost to a slow frame or a reload is not made up in a burst.
        due = std::max(due + period, Clock::now());
    }
    return Done{};
}

}  // namespace migoi::cli
