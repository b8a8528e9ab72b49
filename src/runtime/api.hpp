#pragma once
#include "runtime/world.hpp"

namespace migoi::runtime {

/// The table through which both back ends reach the runtime.
detail::Api make_api();

/// Stands for an extern that is not bound.
bool refuse_extern(Context& level, std::uint32_t index, Entity me, void** values);

}  // namespace migoi::runtime
