// Objects: from what a file says of one, to where it lies in the world.
#pragma once
#include "tiled/properties.hpp"

namespace migoi::tiled {

/// Puts what `source` says over `object`, which is empty or its template. Its points stay relative to its x and y.
void read_object(Element source, const Origin& origin, Object& object);

/// Adds what a tile object takes from its tile, and moves the object's x and y to `at` in the world.
void place_object(const Contents& map, Vec2 at, Object& object);

/// About how much memory it takes.
std::size_t bytes_of(const Object& object);

}  // namespace migoi::tiled
