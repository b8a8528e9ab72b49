// Shows fault reports without letting one that recurs bury the rest.
#pragma once
#include <iosfwd>
#include <map>

#include "runtime/host.hpp"

namespace migoi::driver {

class FaultLog {
public:
    static constexpr std::uint64_t shown_per_line = 5;
    static constexpr std::uint64_t most_in_a_step = 100'000;

    explicit FaultLog(std::ostream& out) : out_(out) {}

    /// Shows the first `shown_per_line` faults of each script line, and counts the others.
    void add(const runtime::FaultReport& report);

    /// After each step. False, with a note, if the step had so many faults that the run is to end.
    [[nodiscard]] bool end_step();

    /// Says how many were only counted.
    void finish();

    [[nodiscard]] bool is_empty() const { return counts_.empty(); }

private:
    std::ostream& out_;
    std::map<std::string, std::uint64_t> counts_;
    std::uint64_t in_this_step_ = 0;
};

}  // namespace migoi::driver
