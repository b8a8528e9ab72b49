// Where points, squares and lines meet a map's tiles and objects. All positions must be finite.
#pragma once
#include "tiled/contents.hpp"

namespace migoi::tiled {

Cell cell_under(const Contents& map, const Layer& layer, Vec3 point);
bool has_tile(const Contents& map, const TileKind& kind, Vec3 point);
/// A square that only touches a tile does not overlap it.
bool has_tile(const Contents& map, const TileKind& kind, Vec3 centre, float radius);

/// How far along the line it first meets such a tile, from 0 to 1.
std::optional<double> first_hit(const Contents& map, const TileKind& kind, Vec3 from, Vec3 to);

/// Moves along x, then along y. Tiles that the square already overlaps do not hold it.
Vec3 slide(const Contents& map, const TileKind& kind, Vec3 centre, Vec3 motion, float radius);

bool contains(const Object& object, Vec3 point);

}  // namespace migoi::tiled
