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
};

/// Throws if a comment makes no sense.
ScriptCase read_case(const fs::path& script);

}  // namespace migoi::testing
