#pragma once
#include "cli/request.hpp"

namespace migoi::cli {

ExitStatus execute(const Request& request, Console console);

}  // namespace migoi::cli
