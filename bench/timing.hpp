// What the benchmarks' C++ helpers share: ending at a failure, and timing contenders in turn.
#pragma once
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include <migoi/migoi.hpp>

namespace migoi::bench {

inline void require(bool holds, const std::string& complaint) {
    if (!holds) throw std::runtime_error(complaint);
}

inline void must(const Status& status) {
    if (!status) throw std::runtime_error(status.error().message);
}

template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return std::move(*result);
}

inline double clock_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// The processor time that `work` takes. What is very short needs a finer clock for `now`.
template <class Work>
double seconds_of(const Work& work, double (*now)() = clock_seconds) {
    const double began = now();
    work();
    return now() - began;
}

struct Contender {
    std::string name;
    int rounds;  ///< In one run.
    std::function<void()> round;
};

/// The contenders take turns. Prints the seconds of processor time that a round took in each one's best run.
inline void race(const std::vector<Contender>& contenders, int runs) {
    std::vector<double> best(contenders.size(), 1e9);
    for (int run = 0; run < runs; ++run) {
        for (std::size_t i = 0; i < contenders.size(); ++i) {
            const double seconds = seconds_of([&] {
                for (int round = 0; round < contenders[i].rounds; ++round) contenders[i].round();
            });
            best[i] = std::min(best[i], std::max(seconds, 1.0 / CLOCKS_PER_SEC) / contenders[i].rounds);
        }
    }
    for (std::size_t i = 0; i < contenders.size(); ++i) std::printf("%s %g\n", contenders[i].name.c_str(), best[i]);
}

/// A `main` that says what `work` throws.
inline int report_failure(const std::function<void()>& work) {
    try {
        work();
        return 0;
    } catch (const std::exception& failure) {
        std::fputs(failure.what(), stderr);
        return 1;
    }
}

}  // namespace migoi::bench
