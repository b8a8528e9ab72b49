#include <migoi/tiled.hpp>

#include "game.hpp"

namespace release_1 {
namespace {

namespace tiled = migoi::tiled;

void use_property(const tiled::Properties& properties, const std::string& name, std::int64_t value) {
    using Type = tiled::Property::Type;
    PROMISED(are_distinct({Type::string, Type::integer, Type::real, Type::boolean, Type::color, Type::file,
                           Type::object, Type::structure}));
    const tiled::Property& property = properties.at(0);
    PROMISED(property.name == name && property.type == Type::integer && property.value == migoi::Value{value});
    PROMISED(property.members.empty());
}

void use_tiles(const tiled::Map& map, const tiled::Layer& walls) {
    PROMISED(walls.type == tiled::Layer::Type::tiles && walls.name == "walls" && walls.area.width == 2);
    PROMISED(walls.offset == migoi::Vec2{} && walls.parallax == migoi::Vec2{1, 1} && walls.opacity == 1);
    PROMISED(walls.tint == tiled::Color{} && walls.is_visible && walls.properties.empty());

    const tiled::Cell cell = walls.cell(1, 0);
    PROMISED(cell.tile() == 2 && cell.mirrors_x() && !cell.mirrors_y() && !cell.swaps_axes());
    const tiled::Chunk& chunk = walls.chunks.at(0);
    PROMISED(chunk.cells.at(static_cast<std::size_t>(1 - chunk.area.x)).bits == cell.bits);

    const tiled::Picture picture = map.picture(cell, 0.5);
    PROMISED(picture.source.x == 16 && picture.offset == migoi::Vec2{} && map.picture({}).image == nullptr);
    const tiled::Image& image = *picture.image;
    PROMISED(image.path.ends_with("stone.png") && image.transparent == tiled::Color{255, 0, 255, 255});
}

void use_objects(const tiled::Layer& people) {
    using Shape = tiled::Object::Shape;
    PROMISED(are_distinct(
        {Shape::rectangle, Shape::ellipse, Shape::point, Shape::polygon, Shape::polyline, Shape::text, Shape::tile}));
    PROMISED(people.type == tiled::Layer::Type::objects && people.draws_top_down);
    const tiled::Object& ada = people.objects.at(0);
    PROMISED(ada.id == 7 && ada.name == "Ada" && ada.class_name == "Sentry" && ada.shape == Shape::rectangle);
    PROMISED(ada.centre == migoi::Vec2{10, 1} && ada.size == migoi::Vec2{4, 2} && ada.rotation == 0 && ada.is_visible);
    PROMISED(ada.cell.tile() == 0 && ada.points.empty() && ada.text.empty());
    use_property(ada.properties, "hp", 30);
}

void use_in_a_world(const migoi::Bindings& game, const tiled::Map& map) {
    std::string text =
        "import \"migoi/tiled\"; model Sentry { export int hp; } bool is_walled = has_tile(\"walls\", vec3(20, 1, 0));";
    migoi::World world(
        must(migoi::compile("a.migoi", game, {.read = [&](const std::string& /*path*/) { return text; }})));
    const tiled::Spawned spawned = must(tiled::spawn(world, map));
    PROMISED(spawned.warnings.empty() && must(world.get<int>(spawned.entities.at(7), "hp")) == 30);
    PROMISED(must(world.get<bool>("is_walled")));
}

}  // namespace

void use_maps() {
    const tiled::ReadOptions options{.roots = {"art"}, .read = read_file};
    tiled::Map map;
    PROMISED(map.layers().empty() && tiled::read_map("maps/level.tmx", options));
    map = must(tiled::read_map("maps/level.tmx"));

    const tiled::Rectangle area = map.area();
    PROMISED(area.x == 0 && area.y == 0 && area.width == 2 && area.height == 1 && map.tile_size().x == 16);
    PROMISED(map.background() == tiled::Color{.red = 0x10, .green = 0x20, .blue = 0x30, .alpha = 255});
    PROMISED(map.classes() == std::vector<std::string>{"Sentry"} && map.files().front().ends_with("level.tmx"));
    use_property(map.properties(), "depth", 4);
    use_tiles(map, map.layers()[0]);
    use_objects(map.layers()[1]);
    const tiled::Layer& sky = map.layers()[2];
    PROMISED(sky.type == tiled::Layer::Type::image && !sky.image.path.empty() && sky.repeats_x && !sky.repeats_y);

    migoi::Bindings with_pointer;
    tiled::bind(with_pointer, &map);
    use_in_a_world(with_pointer, map);
    migoi::Bindings with_function;
    tiled::bind(with_function, [&](migoi::Context& /*cx*/) { return &map; });
    use_in_a_world(with_function, map);
}

}  // namespace release_1
