// What stands behind a `Map`.
#pragma once
#include <migoi/tiled.hpp>

#include "tiled/problem.hpp"

namespace migoi::tiled {

/// The highest number that a cell can hold.
constexpr auto last_tile = static_cast<std::int32_t>(Cell{UINT32_MAX}.tile());

/// The side of the chunks of an infinite map, whatever their size in the file.
constexpr std::int32_t chunk_side = 16;
constexpr std::int32_t chunk_start(std::int32_t cell) { return cell & -chunk_side; }

struct Frame {
    std::uint32_t tile = 0;
    std::uint64_t end = 0;  ///< In milliseconds from the start of the animation.
};

/// A tile that its tileset says something about.
struct Tile {
    std::string class_name;
    Properties properties;
    Image image;  ///< In a collection of images.
    Rectangle source;
    std::vector<Frame> frames;
};

struct Tileset {
    std::uint32_t first = 1;  ///< The map's number for its tile 0.
    std::uint32_t count = 0;
    Image image;
    std::int32_t tile_width = 0, tile_height = 0, columns = 0, margin = 0, spacing = 0;
    Vec2 offset{};
    Vec2 anchor{0, 1};  ///< The point of a tile object that lies at its x and y, in parts of its size.
    std::map<std::uint32_t, Tile> tiles;
};

/// The cells that a script means by a name.
struct TileKind {
    std::vector<const Layer*> whole_layers;
    std::vector<std::uint32_t> tiles;  ///< Sorted. They count on every layer.
};

template <class T>
using ByName = std::map<std::string_view, T>;

/// It points into itself once it has been indexed, so it stays where it is.
struct Contents {
    Contents() = default;
    Contents(const Contents&) = delete;
    Contents& operator=(const Contents&) = delete;
    ~Contents() = default;

    static const Contents& of(const Map& map) { return *map.contents_; }
    static Map as_map(std::shared_ptr<const Contents> contents) { return Map(std::move(contents)); }

    /// Fills in all that lies below `files`.
    void index();
    /// Null for an empty cell.
    [[nodiscard]] const Tileset* tileset_of(Cell cell) const;
    /// Null unless its tileset lists it.
    [[nodiscard]] const Tile* tile_of(Cell cell) const;
    [[nodiscard]] Picture picture(Cell cell, double seconds) const;

    Rectangle area;
    Vec2 tile_size{1, 1};
    std::optional<Color> background;
    Properties properties;
    std::vector<Tileset> tilesets;  ///< By `first`.
    std::vector<Layer> layers;
    std::vector<std::string> files;

    std::vector<const Layer*> tile_layers;
    std::vector<const Object*> objects;  ///< In the file's order.
    ByName<TileKind> kinds;
    ByName<std::vector<const Layer*>> tile_layers_by_name;
    ByName<const Object*> objects_by_name;
    ByName<std::vector<const Object*>> objects_by_class;
    std::map<std::int64_t, const Object*> objects_by_id;
};

/// Null if there is none.
const Property* find_property(const Properties& properties, std::string_view name);

/// The smallest around both. An empty one adds nothing.
Rectangle joined(Rectangle a, Rectangle b);
/// The same bits on every platform.
Vec2 rotated(Vec2 point, float degrees);
inline Vec3 in_space(Vec2 point) { return {point.x, point.y, 0}; }

/// For messages, such as "object 7 `gate`".
std::string title_of(const Object& object);
Problem in_no_tileset(Cell cell);
/// "; did you mean …?", or nothing.
std::string suggestion(std::string_view word, std::span<const std::string> candidates);

}  // namespace migoi::tiled
