// A function that a static module calls directly.
#pragma once
#include <migoi/entity.hpp>

namespace migoi::testing {

/// Moves the entity's `Transform` behind the world's back.
void jolt(Entity entity);

}  // namespace migoi::testing
