#pragma once
#include <migoi/result.hpp>

namespace migoi {

/// The value of a `Result` that has nothing to give.
struct Done {};

}  // namespace migoi
