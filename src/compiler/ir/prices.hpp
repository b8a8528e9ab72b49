// A loop turn or a call pays for itself, and for a short stretch of code. Longer and dearer stretches pay as they end,
// so that the budget bounds the time of a resume whatever its turns do. What depends on the size of a string, array or
// map is counted by the built-ins (`detail/work.hpp`).
#pragma once
#include "compiler/ir/build.hpp"

namespace migoi::compiler::ir {

/// For code that is fresh from the checker, so that no pass has a say in what it costs.
void pay_for_long_stretches(const Builder& build, Routine& routine);

}  // namespace migoi::compiler::ir
