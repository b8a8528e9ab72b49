// The routines of `extern model`s, which have code only in a native module.
#pragma once
#include "core/result.hpp"
#include "runtime/world.hpp"

namespace migoi::runtime {

/// See `detail::Api`. Gives `core::none` for a routine that the configuration leaves out.
std::uint32_t find_callee(Context& level, std::uint32_t routine, Instance* dispatch_on, bool& takes_me);

/// The first hand-written routine that the program has no native code for, or null.
const core::RoutineInfo* lacks_hand_written(const Program& program);

/// `base`, with the hand-written routines of `module` and none of its generated code. Fails if one is then lacking.
Result<std::shared_ptr<const Program>> with_hand_written(const Program& base, const Program& module);

/// Fails if the program lacks the code of a hand-written routine.
Result<Done> require_hand_written(const Program& program);

/// Fails if `combined` lacks one that `module` has, which must then have been built from other declarations.
Result<Done> require_fresh_module(const Program& combined, const Program& module);

}  // namespace migoi::runtime
