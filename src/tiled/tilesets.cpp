#include "tiled/tilesets.hpp"

#include <algorithm>

#include "tiled/properties.hpp"

namespace migoi::tiled {
namespace {

std::int32_t pixels_in(Element source, const char* name, std::int32_t otherwise = 0) {
    return integer_in(source, name, 0, limit::image_pixels, otherwise);
}

Vec2 anchor_of(std::string_view alignment) {
    if (alignment.empty() || alignment == "unspecified") return Tileset{}.anchor;
    const auto part = [](bool is_start, bool is_end) { return is_start ? 0.0F : (is_end ? 1.0F : 0.5F); };
    return {part(alignment.ends_with("left"), alignment.ends_with("right")),
            part(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

Tile read_tile(Element source, const Origin& origin) {
    const Element image = source.child("image");
    Tile tile{class_in(source), read_properties(source, origin), read_image(image, origin)};
    tile.source = {pixels_in(source, "x"), pixels_in(source, "y"),
                   pixels_in(source, "width", pixels_in(image, "width")),
                   pixels_in(source, "height", pixels_in(image, "height"))};
    std::uint64_t end = 0;
    for (const Element frame : source.child("animation").children("frame")) {
        end += static_cast<std::uint64_t>(integer_in(frame, "duration", 0, INT32_MAX));
        tile.frames.push_back({static_cast<std::uint32_t>(integer_in(frame, "tileid", 0, last_tile)), end});
    }
    return tile;
}

}  // namespace

Image read_image(Element image, const Origin& origin) {
    const std::string source = text_in(image, "source");
    return {source.empty() ? "" : text_of(origin.resolve(source)), color_in(image, "trans")};
}

Tileset read_tileset(Element source, const Origin& origin) {
    Tileset set;
    set.image = read_image(source.child("image"), origin);
    set.tile_width = pixels_in(source, "tilewidth");
    set.tile_height = pixels_in(source, "tileheight");
    set.margin = pixels_in(source, "margin");
    set.spacing = pixels_in(source, "spacing");
    const std::int32_t sheet_width = std::max(0, pixels_in(source.child("image"), "width") - set.margin + set.spacing);
    set.columns = pixels_in(source, "columns", sheet_width / std::max(1, set.tile_width + set.spacing));
    set.count = static_cast<std::uint32_t>(integer_in(source, "tilecount", 0, last_tile));
    set.offset = {coordinate_in(source.child("tileoffset"), "x"), coordinate_in(source.child("tileoffset"), "y")};
    set.anchor = anchor_of(source.attribute("objectalignment").value());
    for (const Element tile : source.children("tile")) {
        const auto number = static_cast<std::uint32_t>(integer_in(tile, "id", 0, last_tile));
        set.tiles[number] =
            within([&] { return "tile " + std::to_string(number); }, [&] { return read_tile(tile, origin); });
        set.count = std::max(set.count, number + 1);
    }
    return set;
}

}  // namespace migoi::tiled
