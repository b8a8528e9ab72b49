// Changes the code that a world runs. Its state holds no address of code, so that stays as it is.
#pragma once
#include "core/result.hpp"
#include "runtime/code_tables.hpp"
#include "runtime/mixed_code.hpp"

namespace migoi::runtime {

/// `program` describes the same scripts as the world's own. Call it between two steps. The world lets go of the old
/// code, so a library that nothing else holds is unloaded.
Result<Done> swap_code(World& world, const std::shared_ptr<const Program>& program);

/// Whether code of the one can run a world of the other.
bool are_same_scripts(const core::Description& first, const core::Description& second);

/// The code of `program` with the world's own description, whose composed types may stand in another order. Fails
/// unless both are from the same scripts.
Result<std::shared_ptr<const Program>> fit_code(const World& world, const std::shared_ptr<const Program>& program);

}  // namespace migoi::runtime
