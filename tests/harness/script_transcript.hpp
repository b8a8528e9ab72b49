// All that one run of a script shows.
#pragma once
#include "harness/script_case.hpp"
#include "harness/script_disturbances.hpp"

namespace migoi::testing {

struct Transcript {
    std::vector<std::string> output;
    std::string errors;
    std::vector<std::vector<runtime::StackLine>> stacks;  ///< Whole, whereas `errors` abridges long ones.
    std::vector<std::string> hashes;                      ///< Before the first frame, then after each.
    std::size_t bytes_in_use = 0;                         ///< At the end.
    std::size_t most_bytes_in_use = 0;                    ///< After any frame, or at any fault.
    cli::ExitStatus status = cli::ExitStatus::done;
};

/// Its clock ticks once a call, so that runs agree.
driver::Host test_host(const ScriptCase& script, const std::shared_ptr<double>& ticks = std::make_shared<double>());

/// Disturbs the world and takes its hash before the first frame, and then in the middle of each `stride` frames.
Transcript record(const driver::ProgramPointer& program, const ScriptCase& script, const Disturbance& disturb = {},
                  std::size_t stride = 1);

/// The first in the output, else in the faults, else in the hashes. Empty if there is none.
std::string difference(const Transcript& got, const Transcript& wanted);

}  // namespace migoi::testing
