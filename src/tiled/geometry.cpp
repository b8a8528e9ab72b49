#include "tiled/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace migoi::tiled {
namespace {

/// Indexed by axis.
using Point = std::array<double, 2>;
using Place = std::array<std::int32_t, 2>;

/// What `slide` leaves between a square and a wall, so that rounding its position never puts it inside.
constexpr double gap = 1.0 / 64;
constexpr double never = std::numeric_limits<double>::infinity();

Point point_of(Vec3 v) { return {v.x, v.y}; }

std::int32_t whole_cell(double cell) {
    return static_cast<std::int32_t>(std::clamp<double>(cell, -2 * limit::reach, 2 * limit::reach));
}

/// One layer's tiles of a kind.
struct Sheet {
    const Layer& layer;
    Vec2 tile_size;
    const std::vector<std::uint32_t>* tiles = nullptr;  ///< Null for all.

    [[nodiscard]] Point in_cells(Point pixels) const {
        return {(pixels[0] - layer.offset.x) / tile_size.x, (pixels[1] - layer.offset.y) / tile_size.y};
    }
    [[nodiscard]] Point in_pixels(Place corner) const {
        return {corner[0] * double{tile_size.x} + layer.offset.x, corner[1] * double{tile_size.y} + layer.offset.y};
    }
    [[nodiscard]] Place place_of(Point pixels) const {
        const Point cells = in_cells(pixels);
        return {whole_cell(std::floor(cells[0])), whole_cell(std::floor(cells[1]))};
    }
    [[nodiscard]] bool counts(Cell cell) const {
        return cell.tile() != 0 && (tiles == nullptr || std::ranges::binary_search(*tiles, cell.tile()));
    }
    [[nodiscard]] bool has(Place place) const { return counts(layer.cell(place[0], place[1])); }

    /// Whether `test(place)` holds for a tile that overlaps the box. Its cost is at most that of the cells that exist.
    template <class Test>
    [[nodiscard]] bool any_in(Point low, Point high, const Test& test) const {
        const Place first = place_of(low);
        const Point far = in_cells(high);
        const Place end{std::max(first[0] + 1, whole_cell(std::ceil(far[0]))),
                        std::max(first[1] + 1, whole_cell(std::ceil(far[1])))};
        const auto is_above = [&](const Chunk& chunk) { return chunk.area.y + chunk.area.height <= first[1]; };
        for (auto chunk = std::ranges::partition_point(layer.chunks, is_above);
             chunk != layer.chunks.end() && chunk->area.y < end[1]; ++chunk) {
            const Rectangle area = chunk->area;
            for (std::int32_t x = std::max(first[0], area.x); x < std::min(end[0], area.x + area.width); ++x) {
                for (std::int32_t y = std::max(first[1], area.y); y < std::min(end[1], area.y + area.height); ++y) {
                    const std::int32_t at = (y - area.y) * area.width + x - area.x;
                    if (counts(chunk->cells[static_cast<std::size_t>(at)]) && test(Place{x, y})) return true;
                }
            }
        }
        return false;
    }
};

template <class Visit>
void each_sheet(const Contents& map, const TileKind& kind, const Visit& visit) {
    for (const Layer* layer : kind.whole_layers) visit(Sheet{*layer, map.tile_size});
    if (kind.tiles.empty()) return;
    for (const Layer* layer : map.tile_layers) visit(Sheet{*layer, map.tile_size, &kind.tiles});
}

/// Follows a line from cell to cell through one layer's area.
class Ray {
public:
    Ray(const Sheet& sheet, Point from, Point to)
        : sheet_(sheet),
          from_(sheet.in_cells(from)),
          way_{sheet.in_cells(to)[0] - from_[0], sheet.in_cells(to)[1] - from_[1]},
          low_{sheet.layer.area.x, sheet.layer.area.y},
          end_{low_[0] + sheet.layer.area.width, low_[1] + sheet.layer.area.height} {}

    /// `never` unless it hits before `most`.
    double first_hit(double most) {
        double along = std::max({0.0, entry(0), entry(1)});
        if (along >= most) return never;
        Place place{start(0, along), start(1, along)};
        while (along < most && is_inside(place)) {
            if (sheet_.has(place)) return along;
            const Point next{leaving(0, place), leaving(1, place)};
            const Place beyond{place[0] + (way_[0] > 0 ? 1 : -1), place[1] + (way_[1] > 0 ? 1 : -1)};
            along = std::max(along, std::min(next[0], next[1]));
            // A line may graze one corner, but not slip between two.
            if (next[0] == next[1] && along < most && sheet_.has({beyond[0], place[1]}) &&
                sheet_.has({place[0], beyond[1]}))
                return along;
            place = {next[0] <= next[1] ? beyond[0] : place[0], next[1] <= next[0] ? beyond[1] : place[1]};
        }
        return never;
    }

private:
    /// These take the area with a margin of one cell, so that rounding at its edge loses no tile.
    [[nodiscard]] double entry(std::size_t axis) const {
        return way_[axis] == 0 ? 0
                               : ((way_[axis] > 0 ? low_[axis] - 0.5 : end_[axis] + 0.5) - from_[axis]) / way_[axis];
    }
    [[nodiscard]] bool is_inside(Place place) const {
        return place[0] >= low_[0] - 1 && place[0] <= end_[0] && place[1] >= low_[1] - 1 && place[1] <= end_[1];
    }
    [[nodiscard]] std::int32_t start(std::size_t axis, double along) const {
        return whole_cell(std::floor(from_[axis] + way_[axis] * along));
    }
    [[nodiscard]] double leaving(std::size_t axis, Place place) const {
        return way_[axis] == 0 ? never : (place[axis] + (way_[axis] > 0 ? 1 : 0) - from_[axis]) / way_[axis];
    }

    const Sheet& sheet_;
    Point from_, way_;
    Place low_, end_;
};

double room_along(const Contents& map, const TileKind& kind, Point centre, double radius, std::size_t axis,
                  double motion) {
    const double sign = motion < 0 ? -1 : 1;
    const double front = centre[axis] + sign * radius;
    double room = std::abs(motion);
    Point low{centre[0] - radius, centre[1] - radius};
    Point high{centre[0] + radius, centre[1] + radius};
    low[axis] = std::min(front, front + motion) - gap;
    high[axis] = std::max(front, front + motion) + gap;
    each_sheet(map, kind, [&](const Sheet& sheet) {
        std::ignore = sheet.any_in(low, high, [&](Place place) {
            place[axis] += motion < 0 ? 1 : 0;
            const double distance = sign * (sheet.in_pixels(place)[axis] - front);
            if (distance >= -gap) room = std::clamp(distance - gap, 0.0, room);
            return room == 0;
        });
    });
    return room == 0 ? 0 : sign * room;
}

bool is_in_polygon(const std::vector<Vec2>& corners, Vec3 point) {
    bool is_inside = false;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 a = corners[i];
        const Vec2 b = corners[(i + 1) % corners.size()];
        if ((a.y > point.y) == (b.y > point.y)) continue;
        if (point.x < a.x + (double{point.y} - a.y) * (double{b.x} - a.x) / (double{b.y} - a.y)) is_inside = !is_inside;
    }
    return is_inside;
}

}  // namespace

Cell cell_under(const Contents& map, const Layer& layer, Vec3 point) {
    const Place place = Sheet{layer, map.tile_size}.place_of(point_of(point));
    return layer.cell(place[0], place[1]);
}

bool has_tile(const Contents& map, const TileKind& kind, Vec3 point) {
    bool has = false;
    each_sheet(map, kind, [&](const Sheet& sheet) { has = has || sheet.has(sheet.place_of(point_of(point))); });
    return has;
}

bool has_tile(const Contents& map, const TileKind& kind, Vec3 centre, float radius) {
    const double reach = std::max(radius, 0.0F);
    bool has = false;
    each_sheet(map, kind, [&](const Sheet& sheet) {
        has = has || sheet.any_in({centre.x - reach, centre.y - reach}, {centre.x + reach, centre.y + reach},
                                  [](Place /*place*/) { return true; });
    });
    return has;
}

std::optional<double> first_hit(const Contents& map, const TileKind& kind, Vec3 from, Vec3 to) {
    double nearest = 1;
    each_sheet(map, kind, [&](const Sheet& sheet) {
        nearest = std::min(nearest, Ray(sheet, point_of(from), point_of(to)).first_hit(nearest));
    });
    return nearest < 1 || has_tile(map, kind, to) ? std::optional(nearest) : std::nullopt;
}

Vec3 slide(const Contents& map, const TileKind& kind, Vec3 centre, Vec3 motion, float radius) {
    const double reach = std::max(radius, 0.0F);
    motion.x = static_cast<float>(room_along(map, kind, point_of(centre), reach, 0, motion.x));
    centre.x += motion.x;
    motion.y = static_cast<float>(room_along(map, kind, point_of(centre), reach, 1, motion.y));
    return motion;
}

bool contains(const Object& object, Vec3 point) {
    if (object.shape == Object::Shape::polygon) return is_in_polygon(object.points, point);
    if (object.shape == Object::Shape::polyline || object.size.x == 0 || object.size.y == 0) return false;
    const Vec2 from_centre = rotated(Vec2{point.x, point.y} - object.centre, -object.rotation) / (object.size / 2);
    const auto [x, y] = from_centre;
    if (object.shape == Object::Shape::ellipse) return x * x + y * y <= 1;
    return x >= -1 && x < 1 && y >= -1 && y < 1;
}

}  // namespace migoi::tiled
