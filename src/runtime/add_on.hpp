// Joins an add-on to the program that it extends.
#pragma once
#include "core/result.hpp"
#include "runtime/program.hpp"

namespace migoi::runtime {

/// One program with the code of both, each on its own back end. The error gives every reason why they do not fit.
Result<std::shared_ptr<const Program>> with_add_on(const Program& base, const Program& add_on);

}  // namespace migoi::runtime
