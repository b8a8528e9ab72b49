#include "tiled/objects.hpp"

#include <algorithm>

#include "core/characters.hpp"

namespace migoi::tiled {
namespace {

using Shape = Object::Shape;

std::string_view first_word(std::string_view text) {
    std::size_t length = 0;
    while (length < text.size() && core::space_length(text.substr(length)) == 0) ++length;
    return text.substr(0, length);
}

std::vector<Vec2> parse_points(std::string_view text) {
    std::vector<Vec2> points;
    while (!(text = trimmed(text)).empty()) {
        const std::string_view pair = first_word(text);
        const std::size_t comma = pair.find(',');
        if (comma == std::string_view::npos) throw Problem{"the point " + quote(pair) + " is not of the form `x,y`"};
        points.push_back({parse_coordinate(pair.substr(0, comma), "x"), parse_coordinate(pair.substr(comma + 1), "y")});
        text.remove_prefix(pair.size());
    }
    return points;
}

void read_shape(Element source, Object& object) {
    constexpr std::array shapes{std::pair("ellipse", Shape::ellipse), std::pair("point", Shape::point),
                                std::pair("polygon", Shape::polygon), std::pair("polyline", Shape::polyline),
                                std::pair("text", Shape::text)};
    for (const auto& [name, shape] : shapes) {
        const Element detail = source.child(name);
        if (detail.empty()) continue;
        object.shape = shape;
        object.points = parse_points(detail.attribute("points").value());
        object.text = shape == Shape::text ? checked_text(detail.child_value(), "text") : "";
    }
}

/// Gives the centre, relative to the object's x and y.
Vec2 settle_tile(const Contents& map, Object& object) {
    const Tileset* set = map.tileset_of(object.cell);
    if (set == nullptr) throw in_no_tileset(object.cell);
    object.shape = Shape::tile;
    if (const Tile* tile = map.tile_of(object.cell)) {
        if (object.class_name.empty()) object.class_name = tile->class_name;
        inherit(object.properties, tile->properties);
    }
    const Rectangle source = map.picture(object.cell, 0).source;
    const Vec2 natural{static_cast<float>(std::max(1, source.width)), static_cast<float>(std::max(1, source.height))};
    if (object.size.x == 0) object.size.x = natural.x;
    if (object.size.y == 0) object.size.y = natural.y;
    return (Vec2{0.5F, 0.5F} - set->anchor) * object.size + set->offset * object.size / natural;
}

/// Likewise.
Vec2 settle_line(Object& object) {
    Vec2 low = object.points.front();
    Vec2 high = low;
    for (const Vec2 point : object.points) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    object.size = high - low;
    return (low + high) / 2;
}

std::size_t bytes_of(const Properties& properties) {
    std::size_t bytes = 0;
    for (const Property& property : properties) {
        const std::string* text = property.value.as<std::string>();
        bytes +=
            sizeof property + property.name.size() + (text != nullptr ? text->size() : 0) + bytes_of(property.members);
    }
    return bytes;
}

}  // namespace

void read_object(Element source, const Origin& origin, Object& object) {
    if (std::string name = text_in(source, "name"); !name.empty()) object.name = std::move(name);
    if (std::string name = class_in(source); !name.empty()) object.class_name = std::move(name);
    object.size = {coordinate_in(source, "width", object.size.x), coordinate_in(source, "height", object.size.y)};
    object.rotation = coordinate_in(source, "rotation", object.rotation);
    object.is_visible = flag_in(source, "visible", object.is_visible);
    read_shape(source, object);
    Properties own = read_properties(source, origin);
    inherit(own, object.properties);
    object.properties = std::move(own);
}

void place_object(const Contents& map, Vec2 at, Object& object) {
    if (object.shape == Shape::point) object.size = {};
    Vec2 centre = object.size / 2;
    if (object.cell.tile() != 0) {
        centre = settle_tile(map, object);
    } else if (!object.points.empty()) {
        centre = settle_line(object);
    }
    object.centre = at + rotated(centre, object.rotation);
    for (Vec2& point : object.points) point = at + rotated(point, object.rotation);
}

std::size_t bytes_of(const Object& object) {
    return sizeof object + object.name.size() + object.class_name.size() + object.text.size() +
           object.points.size() * sizeof(Vec2) + bytes_of(object.properties);
}

}  // namespace migoi::tiled
