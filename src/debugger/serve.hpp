// `migoi dap`, for the tool, which knows how to run scripts.
#pragma once
#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

#include "driver/supervisor.hpp"

namespace migoi::debugger {

/// Runs a command of the tool to its end, and gives its exit status.
using Launcher = std::function<int(std::vector<std::string> arguments, std::ostream& out, std::ostream& errors,
                                   driver::Supervisor& supervisor)>;

/// Serves one client until it disconnects or its input ends. If a run is under way then, this ends the process.
void serve(std::istream& in, std::ostream& out, const Launcher& launcher);

}  // namespace migoi::debugger
