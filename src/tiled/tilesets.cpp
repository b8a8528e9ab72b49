#include "tiled/tilesets.hpp"

#include <algorithm>

namespace migoi::tiled {
namespace {

constexpr std::int32_t last_tile = static_cast<std::int32_t>(Cell{UINT32_MAX}.tile());

Properties read_members(Element owner, const Origin& origin, std::size_t depth);

void read_value(Element source, const Origin& origin, std::size_t depth, Property& property) {
    using Type = Property::Type;
    const std::string type = text_in(source, "type");
    // A text of several lines is the element's content.
    const std::string text = checked_text(source.attribute("value").as_string(source.child_value()), "value");
    const std::string number = text.empty() ? "0" : text;
    const auto set = [&](Type kind, Value value) {
        property.type = kind;
        property.value = std::move(value);
    };
    if (type.empty() || type == "string") return set(Type::string, {text});
    if (type == "int") return set(Type::integer, {parse_integer(number, "value", INT64_MIN, INT64_MAX)});
    if (type == "float") return set(Type::real, {parse_real(number, "value") + 0.0});
    if (type == "bool") return set(Type::boolean, {parse_flag(number, "value")});
    if (type == "color") return set(Type::color, {parse_color(text, "value") ? text : ""});
    if (type == "file") return set(Type::file, {text.empty() ? "" : origin.files.way_from_map(origin.resolve(text))});
    if (type == "object") return set(Type::object, {parse_integer(number, "value", 0, INT32_MAX)});
    if (type != "class") throw Problem{"its type " + quote(type) + " is none that Migoi knows"};
    property.type = Type::structure;
    property.members = read_members(source, origin, depth + 1);
}

Properties read_members(Element owner, const Origin& origin, std::size_t depth) {
    if (depth > limit::nesting) throw Problem{"classes are nested too deeply"};
    Properties properties;
    for (const Element source : owner.child("properties").children("property")) {
        Property& property = properties.emplace_back(Property{text_in(source, "name")});
        within([&] { return "property " + quote(property.name); },
               [&] { read_value(source, origin, depth, property); });
    }
    std::ranges::sort(properties, {}, &Property::name);
    const auto twice = std::ranges::adjacent_find(properties, {}, &Property::name);
    if (twice != properties.end()) throw Problem{"it has two properties named " + quote(twice->name)};
    return properties;
}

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

Properties read_properties(Element owner, const Origin& origin) { return read_members(owner, origin, 0); }

void inherit(Properties& over, const Properties& under) {
    Properties both;
    std::ranges::set_union(over, under, std::back_inserter(both), {}, &Property::name, &Property::name);
    over = std::move(both);
}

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
