#pragma once
#include "runtime/world.hpp"

namespace migoi::runtime {

/// The table through which both back ends reach the runtime.
detail::Api make_api(World& world);

}  // namespace migoi::runtime
