// Shows fault reports without letting one that recurs bury the rest.
#pragma once
#include <iosfwd>

#include "runtime/fault_tally.hpp"
#include "runtime/host.hpp"

namespace migoi::driver {

class FaultLog {
public:
    static constexpr std::uint64_t most_in_a_step = 100'000;

    explicit FaultLog(std::ostream& out) : out_(out) {}

    /// Shows the first few faults of each script line, and counts the others.
    void add(const runtime::FaultReport& report);

    /// After each step. False, with a note, if the step had so many faults that the run is to end.
    [[nodiscard]] bool end_step();

    /// Says how many were only counted.
    void finish();

    [[nodiscard]] bool is_empty() const { return tally_.is_empty(); }

private:
    std::ostream& out_;
    runtime::FaultTally tally_;
    std::uint64_t in_this_step_ = 0;
};

}  // namespace migoi::driver
