// The reference that shows a fault in a pass which both back ends share.
#pragma once
#include "driver/backends.hpp"

namespace migoi::testing {

/// Bytecode that means what `config` does, but in which nothing is folded, borrowed, lent, changed in place, moved at
/// its last use, hoisted, inlined or fused. `optimised` is from the same inputs. Throws if the copies do not fit.
driver::ProgramPointer load_unoptimised(const compiler::Inputs& inputs, const compiler::Compilation& optimised,
                                        driver::Config config);

}  // namespace migoi::testing
