#include "driver/jobs.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <optional>
#include <system_error>
#include <thread>
#include <vector>

namespace migoi::driver {

Result<Done> run_jobs(std::size_t count, unsigned threads, const std::function<Result<Done>(std::size_t)>& work) {
    std::vector<std::optional<Error>> errors(count);
    std::atomic<std::size_t> next = 0;
    const auto take_jobs = [&] {
        for (std::size_t job = next++; job < count; job = next++) {
            if (const Result<Done> done = work(job); !done) {
                errors[job] = done.error();
                next = count;
            }
        }
    };
    const std::size_t wanted =
        std::min<std::size_t>(threads != 0 ? threads : std::thread::hardware_concurrency(), count);
    std::vector<std::future<void>> helpers;
    try {
        while (helpers.size() + 1 < wanted) helpers.push_back(std::async(std::launch::async, take_jobs));
    } catch (const std::system_error&) {
        // The system has no more threads to give, so those that have started do all the work.
    }
    take_jobs();
    for (std::future<void>& helper : helpers) helper.get();
    for (const std::optional<Error>& error : errors) {
        if (error) return *error;
    }
    return Done{};
}

}  // namespace migoi::driver
