// What the static module calls directly.
#pragma once

namespace release_1 {

inline float ground_height(float x) { return x + 1; }

}  // namespace release_1
