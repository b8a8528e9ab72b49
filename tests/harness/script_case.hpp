// A script test and what its comments ask for. `tests/README.md` lists them.
#pragma once
#include "cli/request.hpp"
#include "support/environment.hpp"

namespace migoi::testing {

struct ScriptCase {
    cli::Request request;
    std::vector<std::string> output;
    std::vector<std::string> faults;
    int status = 0;
    Limits limits;
};

/// What `// limits: tight` asks for. A script reaches each of them in a moment.
inline constexpr Limits tight_limits{
    .loop_budget = 250'000, .call_depth = 24, .state_changes = 12, .entities = 24, .fibers = 48, .memory = 16 << 20};

/// Throws if a comment makes no sense.
ScriptCase read_case(const fs::path& script);

}  // namespace migoi::testing
