// Keeps a fault that recurs from burying the rest.
#pragma once
#include <map>

#include <migoi/fault.hpp>

namespace migoi::runtime {

class FaultTally {
public:
    /// Gives the text to show: the report for the first five faults of each script line, then a note, then nothing.
    std::string add(const FaultReport& report);

    /// A note for each line whose faults were not all shown.
    [[nodiscard]] std::string totals() const;

    [[nodiscard]] bool is_empty() const { return counts_.empty(); }

private:
    std::map<std::string, std::uint64_t> counts_;  ///< By `file:line`.
};

}  // namespace migoi::runtime
