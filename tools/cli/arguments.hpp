#pragma once
#include <variant>

#include "cli/request.hpp"

namespace migoi::cli {

/// `arguments` lacks the program's name. Gives a status if it has already answered, with help or a usage error.
std::variant<Request, ExitStatus> parse_arguments(std::vector<std::string> arguments, Console console);

}  // namespace migoi::cli
