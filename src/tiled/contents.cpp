#include "tiled/contents.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <migoi/detail/text.hpp>
#include <migoi/detail/trigonometry.hpp>

namespace migoi::tiled {
namespace {

/// Calls `add` for each kind that something with these properties is of. A false one still makes the name known.
template <class Add>
void add_to_kinds(ByName<TileKind>& kinds, std::string_view name, const Properties& properties, const Add& add) {
    if (!name.empty()) add(kinds[name]);
    for (const Property& property : properties) {
        const bool* is_set = property.value.as<bool>();
        if (is_set == nullptr) continue;
        TileKind& kind = kinds[property.name];
        if (*is_set) add(kind);
    }
}

void index_objects(Contents& map, const Layer& layer) {
    for (const Object& object : layer.objects) {
        map.objects.push_back(&object);
        if (!map.objects_by_id.emplace(object.id, &object).second)
            throw Problem{title_of(object) + ": an earlier object has the same ID"};
        if (!object.name.empty()) map.objects_by_name.emplace(object.name, &object);
        map.objects_by_class[object.class_name].push_back(&object);
    }
}

std::uint32_t frame_at(const Tile& tile, double seconds) {
    const double length = static_cast<double>(tile.frames.back().end);
    const double now = std::fmod(seconds * 1000, length);
    if (!(now >= 0)) return tile.frames.front().tile;
    return std::ranges::upper_bound(tile.frames, static_cast<std::uint64_t>(now), {}, &Frame::end)->tile;
}

Picture picture_in_sheet(const Tileset& set, std::uint32_t number) {
    if (set.image.path.empty() || set.columns == 0) return {};
    const std::int64_t x = set.margin + std::int64_t{number} % set.columns * (set.tile_width + set.spacing);
    const std::int64_t y = set.margin + std::int64_t{number} / set.columns * (set.tile_height + set.spacing);
    if (std::max(x, y) > limit::image_pixels) return {};
    const Rectangle source{static_cast<std::int32_t>(x), static_cast<std::int32_t>(y), set.tile_width, set.tile_height};
    return {&set.image, source, set.offset};
}

}  // namespace

void Contents::index() {
    for (const Layer& layer : layers) {
        index_objects(*this, layer);
        if (layer.type != Layer::Type::tiles) continue;
        tile_layers.push_back(&layer);
        tile_layers_by_name[layer.name].push_back(&layer);
        add_to_kinds(kinds, layer.name, layer.properties, [&](TileKind& kind) { kind.whole_layers.push_back(&layer); });
    }
    for (const Tileset& set : tilesets) {
        for (const auto& [number, tile] : set.tiles) {
            const Cell cell{set.first + number};
            if (tile_of(cell) != &tile) continue;
            add_to_kinds(kinds, tile.class_name, tile.properties,
                         [&](TileKind& kind) { kind.tiles.push_back(cell.tile()); });
        }
    }
}

const Tileset* Contents::tileset_of(Cell cell) const {
    const auto after = std::ranges::upper_bound(tilesets, cell.tile(), {}, &Tileset::first);
    return after == tilesets.begin() ? nullptr : &after[-1];
}

const Tile* Contents::tile_of(Cell cell) const {
    const Tileset* set = tileset_of(cell);
    if (set == nullptr) return nullptr;
    const auto found = set->tiles.find(cell.tile() - set->first);
    return found != set->tiles.end() ? &found->second : nullptr;
}

Picture Contents::picture(Cell cell, double seconds) const {
    const Tileset* set = tileset_of(cell);
    if (set == nullptr) return {};
    const Tile* placed = tile_of(cell);
    const bool is_animated = placed != nullptr && !placed->frames.empty();
    const std::uint32_t number = is_animated ? frame_at(*placed, seconds) : cell.tile() - set->first;
    const auto shown = set->tiles.find(number);
    if (shown == set->tiles.end() || shown->second.image.path.empty()) return picture_in_sheet(*set, number);
    return {&shown->second.image, shown->second.source, set->offset};
}

const Property* find_property(const Properties& properties, std::string_view name) {
    const auto found = std::ranges::lower_bound(properties, name, std::less<>(), &Property::name);
    return found != properties.end() && found->name == name ? &*found : nullptr;
}

Rectangle joined(Rectangle a, Rectangle b) {
    if (a.width == 0 || b.width == 0) return a.width == 0 ? b : a;
    const std::int32_t x = std::min(a.x, b.x);
    const std::int32_t y = std::min(a.y, b.y);
    return {x, y, std::max(a.x + a.width, b.x + b.width) - x, std::max(a.y + a.height, b.y + b.height) - y};
}

Vec2 rotated(Vec2 point, float degrees) {
    const double angle = static_cast<double>(degrees) * std::numbers::pi / 180;
    // A quarter turn must leave whole pixels whole.
    const bool is_square = std::fmod(degrees, 90.0F) == 0;
    const double sine = is_square ? std::round(lib::sin(angle)) : lib::sin(angle);
    const double cosine = is_square ? std::round(lib::cos(angle)) : lib::cos(angle);
    return {static_cast<float>(point.x * cosine - point.y * sine),
            static_cast<float>(point.x * sine + point.y * cosine)};
}

std::string title_of(const Object& object) {
    return "object " + std::to_string(object.id) + (object.name.empty() ? "" : " " + quote(object.name));
}

Problem in_no_tileset(Cell cell) { return {"its tile " + std::to_string(cell.tile()) + " is in no tileset"}; }

std::string suggestion(std::string_view word, std::span<const std::string> candidates) {
    const std::string* meant = detail::near_miss(word, candidates);
    return meant != nullptr ? "; did you mean " + quote(*meant) + "?" : "";
}

Cell Layer::cell(std::int32_t column, std::int32_t row) const {
    const auto corner = [](const Chunk& chunk) { return std::pair(chunk.area.y, chunk.area.x); };
    const auto after = std::ranges::upper_bound(chunks, std::pair(chunk_start(row), chunk_start(column)), {}, corner);
    if (after == chunks.begin()) return {};
    const Chunk& chunk = after[-1];
    const std::int64_t x = std::int64_t{column} - chunk.area.x;
    const std::int64_t y = std::int64_t{row} - chunk.area.y;
    if (x < 0 || x >= chunk.area.width || y >= chunk.area.height) return {};
    return chunk.cells[static_cast<std::size_t>(y * chunk.area.width + x)];
}

Map::Map() : contents_(std::make_shared<Contents>()) {}
Rectangle Map::area() const { return contents_->area; }
Vec2 Map::tile_size() const { return contents_->tile_size; }
std::optional<Color> Map::background() const { return contents_->background; }
const Properties& Map::properties() const { return contents_->properties; }
std::span<const Layer> Map::layers() const { return contents_->layers; }
Picture Map::picture(Cell cell, double seconds) const { return contents_->picture(cell, seconds); }
std::span<const std::string> Map::files() const { return contents_->files; }

std::vector<std::string> Map::classes() const {
    std::vector<std::string> names;
    for (const auto& [name, objects] : contents_->objects_by_class) {
        if (!name.empty()) names.emplace_back(name);
    }
    return names;
}

}  // namespace migoi::tiled
