// Maps from the Tiled editor: what they hold, their objects as entities, and the externs of `import "migoi/tiled"`.
// Needs `migoi::tiled`. Lengths are in pixels, and y points down.
#pragma once
#include <map>

#include <migoi/world.hpp>

namespace migoi::tiled {
struct Contents;  // No part of the API.

struct Color {
    std::uint8_t red = 255, green = 255, blue = 255, alpha = 255;
    friend constexpr bool operator==(Color, Color) = default;
};

struct Property;
using Properties = std::vector<Property>;  ///< Sorted by name.

/// A custom property. Owns its contents.
struct Property {
    enum class Type : std::uint8_t { string, integer, real, boolean, color, file, object, structure };

    std::string name;
    Type type = Type::string;
    /// A colour is its text, a file its path from the map's folder, and an object its id or 0.
    Value value{};
    Properties members{};  ///< Those of a structure (Tiled's "class") that have been set.
};

/// A tile as it is placed. Plain data. To draw it, first swap its axes, then mirror it.
struct Cell {
    std::uint32_t bits = 0;  ///< As in the file.

    /// The tile's number among all of the map's tilesets. 0 is no tile.
    [[nodiscard]] constexpr std::uint32_t tile() const { return bits & 0x0fffffffU; }
    [[nodiscard]] constexpr bool mirrors_x() const { return (bits & 0x80000000U) != 0; }
    [[nodiscard]] constexpr bool mirrors_y() const { return (bits & 0x40000000U) != 0; }
    [[nodiscard]] constexpr bool swaps_axes() const { return (bits & 0x20000000U) != 0; }
};

/// Plain data, in cells or in pixels.
struct Rectangle {
    std::int32_t x = 0, y = 0, width = 0, height = 0;
};

/// An image file, which has not been opened. Owns its path.
struct Image {
    std::string path;                  ///< Ready to open, and within the roots. Empty if there is no image.
    std::optional<Color> transparent;  ///< Pixels of this colour are not drawn.
};

/// How a tile looks. On a tile layer, its bottom left corner lies at that of its cell, plus `offset`.
struct Picture {
    const Image* image = nullptr;  ///< Lives as long as the map. Null if there is nothing to draw.
    Rectangle source;              ///< Its part of the image.
    Vec2 offset{};
};

/// With what it takes from its template and its tile. Owns its contents.
struct Object {
    enum class Shape : std::uint8_t { rectangle, ellipse, point, polygon, polyline, text, tile };

    std::int32_t id = 0;
    std::string name;
    std::string class_name;
    Shape shape = Shape::rectangle;
    Vec2 centre{};       ///< In the world, like `points`: the offsets of layers and the rotation have been applied.
    Vec2 size{};         ///< A tile is stretched to this.
    float rotation = 0;  ///< About the centre, in degrees, clockwise.
    bool is_visible = true;
    Cell cell;
    std::vector<Vec2> points;
    std::string text;
    Properties properties;
};

/// Owns its cells, which lie row by row.
struct Chunk {
    Rectangle area;
    std::vector<Cell> cells;
};

/// Its offset, opacity, tint, parallax and visibility include those of the groups around it. Owns its contents.
struct Layer {
    enum class Type : std::uint8_t { tiles, objects, image };

    Type type = Type::tiles;
    std::string name;
    Vec2 offset{};
    Vec2 parallax{1, 1};
    float opacity = 1;
    Color tint;
    bool is_visible = true;
    Properties properties;

    Rectangle area;             ///< In cells. In an infinite map, it ends where its tiles do.
    std::vector<Chunk> chunks;  ///< By row, then by column. They do not overlap.
    std::vector<Object> objects;
    bool draws_top_down = true;  ///< Objects are drawn by their y, rather than in their order.
    Image image;
    bool repeats_x = false, repeats_y = false;

    /// Empty outside the chunks.
    [[nodiscard]] Cell cell(std::int32_t column, std::int32_t row) const;
};

/// Used only during `read_map`.
struct ReadOptions {
    /// The folders that tilesets, templates and images may lie in, besides the map's own.
    std::vector<std::string> roots{};
    /// Gives a file's bytes in place of the file system.
    std::function<std::optional<std::string>(const std::string& path)> read{};
};

/// Never changes, so threads may share it, and copies share its contents. What it gives lives as long as a copy does.
class Map {
public:
    /// A map with nothing on it.
    Map();
    Map(const Map&) = default;
    Map& operator=(const Map&) = default;
    ~Map() = default;

    /// In cells. An infinite map ends where its tiles do.
    [[nodiscard]] Rectangle area() const;
    [[nodiscard]] Vec2 tile_size() const;
    [[nodiscard]] std::optional<Color> background() const;
    [[nodiscard]] const Properties& properties() const;
    /// From the bottom up, without the groups.
    [[nodiscard]] std::span<const Layer> layers() const;
    /// An animated tile gives the frame for that time.
    [[nodiscard]] Picture picture(Cell cell, double seconds = 0) const;
    /// The objects' classes, sorted and each once. Those that name models are what `spawn` needs of a program.
    [[nodiscard]] std::vector<std::string> classes() const;
    /// The map's own file, then the tilesets and templates that were read: what to watch for edits.
    [[nodiscard]] std::span<const std::string> files() const;

private:
    friend struct Contents;  // No part of the API.
    explicit Map(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

    std::shared_ptr<const Contents> contents_;
};

/// Reads an orthogonal map in TMX or JSON, with its tilesets and templates.
Result<Map> read_map(std::string_view path, const ReadOptions& options = {});

/// Owns what it holds.
struct Spawned {
    std::map<std::int32_t, Entity> entities;  ///< By the ids of their objects.
    std::vector<std::string> warnings;        ///< Each is a line of text, such as for a misspelt model or variable.
};

/// Spawns each object whose class names a model. The error lists every property that does not fit, and then nothing has
/// been spawned. Call it once for a level: the entities are part of saves and snapshots, and the map is not. A fault in
/// an `init` block is reported like any other, and is no error.
Result<Spawned> spawn(World& world, const Map& map);

/// Binds the externs of `import "migoi/tiled"` to `*map`, which the game keeps alive, and may assign to between steps.
/// If it is null, they fault.
void bind(Bindings& bindings, const Map* map);
/// The same where each world has a map of its own, such as in its host.
void bind(Bindings& bindings, std::function<const Map*(Context&)> map_of);

}  // namespace migoi::tiled
