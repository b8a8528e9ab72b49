// What stands behind library/tiled.migoi.
#include <algorithm>
#include <cmath>

#include "tiled/geometry.hpp"
#include "tiled/values.hpp"

namespace migoi::tiled {
namespace {

using MapSource = std::function<const Map*(Context&)>;
using Text = std::string_view;

struct ScriptObject {
    std::int32_t number = 0;
    std::string name;
    std::string class_name;
    Vec3 pos{};
    Vec2 size{};
    float rotation = 0;
    std::vector<Vec3> points;
    std::string text;
};

ScriptObject for_scripts(const Object& object) {
    ScriptObject copy{object.id, object.name, object.class_name, in_space(object.centre), object.size, object.rotation};
    for (const Vec2 point : object.points) copy.points.push_back(in_space(point));
    copy.text = object.text;
    return copy;
}

template <class T>
const T& named(const ByName<T>& all, Text name, const char* what) {
    if (const auto found = all.find(name); found != all.end()) return found->second;
    constexpr std::size_t most_compared = 1000;
    std::vector<std::string> names;
    for (auto at = all.begin(); at != all.end() && names.size() < most_compared; ++at) names.emplace_back(at->first);
    throw Problem{"the map has no " + std::string(what) + " named " + quote(name) + suggestion(name, names)};
}

const TileKind& kind_named(const Contents& map, Text name) {
    return named(map.kinds, name, "tile layer, tile class or `bool` property");
}

const Object& object_numbered(const Contents& map, std::int32_t number) {
    const auto found = map.objects_by_id.find(number);
    if (found == map.objects_by_id.end()) throw Problem{"the map has no object " + std::to_string(number)};
    return *found->second;
}

template <class T>
void require_finite(const T& argument) {
    if constexpr (std::is_same_v<T, Vec3>) {
        require_finite(argument.x);
        require_finite(argument.y);
    } else if constexpr (std::is_same_v<T, float>) {
        if (!std::isfinite(argument)) throw Problem{"a position, motion or radius is not a finite number"};
    }
}

/// The property as a `T`, or `otherwise` if it is null or says nothing.
template <class T>
T value_or(const Property* property, T otherwise) {
    if (property == nullptr || is_unset(*property)) return otherwise;
    const auto read = [&]() -> T {
        if constexpr (std::is_same_v<T, bool>) {
            return to_bool(*property);
        } else if constexpr (std::is_same_v<T, std::int32_t>) {
            const bool is_reference = property->type == Property::Type::object;
            return static_cast<T>(is_reference ? *property->value.as<std::int64_t>()
                                               : to_integer(*property, Kind::int32));
        } else if constexpr (std::is_same_v<T, float>) {
            return static_cast<T>(to_real(*property, Kind::float32));
        } else {
            return to_string(*property);
        }
    };
    return within([&] { return "property " + quote(property->name); }, read);
}

template <class T>
T tile_property(const Contents& map, Vec3 at, Text name, T otherwise) {
    for (auto layer = map.tile_layers.rbegin(); layer != map.tile_layers.rend(); ++layer) {
        const Tile* tile = map.tile_of(cell_under(map, **layer, at));
        const Property* property = tile != nullptr ? find_property(tile->properties, name) : nullptr;
        if (property == nullptr) continue;
        return within([&] { return "a tile of layer " + quote((*layer)->name); },
                      [&] { return value_or(property, otherwise); });
    }
    return otherwise;
}

template <class T>
T map_property(const Contents& map, Text name, T otherwise) {
    return value_or(find_property(map.properties, name), std::move(otherwise));
}

template <class T>
T object_property(const Contents& map, std::int32_t number, Text name, T otherwise) {
    const Object& object = object_numbered(map, number);
    return within([&] { return title_of(object); },
                  [&] { return value_or(find_property(object.properties, name), otherwise); });
}

std::int32_t tile_at(const Contents& map, Text name, Vec3 at) {
    std::int32_t topmost = -1;
    for (const Layer* layer : named(map.tile_layers_by_name, name, "tile layer")) {
        const Cell cell = cell_under(map, *layer, at);
        if (const Tileset* set = map.tileset_of(cell)) topmost = static_cast<std::int32_t>(cell.tile() - set->first);
    }
    return topmost;
}

Vec3 cast_ray(const Contents& map, Text kind, Vec3 from, Vec3 to) {
    const std::optional<double> hit = first_hit(map, kind_named(map, kind), from, to);
    if (!hit) return to;
    const auto part = [&](double start, double end) { return static_cast<float>(start + (end - start) * *hit); };
    return {part(from.x, to.x), part(from.y, to.y), part(from.z, to.z)};
}

std::vector<ScriptObject> objects_of_class(const Contents& map, Text name) {
    std::vector<ScriptObject> objects;
    if (const auto found = map.objects_by_class.find(name); found != map.objects_by_class.end()) {
        for (const Object* object : found->second) objects.push_back(for_scripts(*object));
    }
    return objects;
}

Vec2 in_pixels(const Contents& map, std::int32_t columns, std::int32_t rows) {
    return Vec2{static_cast<float>(columns), static_cast<float>(rows)} * map.tile_size;
}

/// Binds functions of the calling world's map, whose problems become faults.
class Binder {
public:
    Binder(Bindings& bindings, MapSource map_of) : bindings_(bindings), map_of_(std::move(map_of)) {}

    template <class Returned, class... Parameters>
    void add(Text name, Returned (*query)(const Contents&, Parameters...)) {
        const auto call = [map_of = map_of_, query](Context& context, Parameters... arguments) -> Returned {
            const Map* map = map_of ? map_of(context) : nullptr;
            try {
                if (map == nullptr) throw Problem{"no map is loaded; the `migoi` command takes one with `--map FILE`"};
                (require_finite(arguments), ...);
                return query(Contents::of(*map), arguments...);
            } catch (const Problem& problem) {
                context.fail(map == nullptr ? problem.message : about(*map, problem.message));
                return {};
            }
        };
        bindings_.function(name, call).pure();
    }

    template <class T>
    void add_properties() {
        add("tile_property", tile_property<T>);
        add("map_property", map_property<T>);
        add("map_object_property", object_property<T>);
    }

private:
    Bindings& bindings_;
    MapSource map_of_;
};

void bind_tiles(Binder& binder) {
    using In = const Contents&;
    binder.add(
        "map_origin", +[](In map) { return in_space(in_pixels(map, map.area.x, map.area.y)); });
    binder.add(
        "map_size", +[](In map) { return in_pixels(map, map.area.width, map.area.height); });
    binder.add(
        "tile_size", +[](In map) { return map.tile_size; });
    binder.add(
        "map_has_kind", +[](In map, Text kind) { return map.kinds.contains(kind); });
    binder.add(
        "has_tile", +[](In map, Text kind, Vec3 at) { return has_tile(map, kind_named(map, kind), at); });
    binder.add(
        "has_tile",
        +[](In map, Text kind, Vec3 at, float radius) { return has_tile(map, kind_named(map, kind), at, radius); });
    binder.add("cast_ray", cast_ray);
    binder.add(
        "line_is_clear",
        +[](In map, Text kind, Vec3 from, Vec3 to) { return !first_hit(map, kind_named(map, kind), from, to); });
    binder.add(
        "slide", +[](In map, Text kind, Vec3 at, Vec3 motion, float radius) {
            return slide(map, kind_named(map, kind), at, motion, radius);
        });
    binder.add("tile_at", tile_at);
}

void bind_objects(Binder& binder) {
    using In = const Contents&;
    binder.add(
        "has_map_object", +[](In map, Text name) { return map.objects_by_name.contains(name); });
    binder.add(
        "map_object", +[](In map, Text name) { return for_scripts(*named(map.objects_by_name, name, "object")); });
    binder.add("map_objects", objects_of_class);
    binder.add(
        "map_object_contains",
        +[](In map, std::int32_t number, Vec3 at) { return contains(object_numbered(map, number), at); });
}

}  // namespace

void bind(Bindings& bindings, const Map* map) {
    tiled::bind(bindings, MapSource([map](Context& /*context*/) { return map; }));
}

void bind(Bindings& bindings, std::function<const Map*(Context&)> map_of) {
    bindings.structure<ScriptObject>("MapObject")
        .field("number", &ScriptObject::number)
        .field("name", &ScriptObject::name)
        .field("class", &ScriptObject::class_name)
        .field("pos", &ScriptObject::pos)
        .field("size", &ScriptObject::size)
        .field("rotation", &ScriptObject::rotation)
        .field("points", &ScriptObject::points)
        .field("text", &ScriptObject::text);
    Binder binder(bindings, std::move(map_of));
    bind_tiles(binder);
    bind_objects(binder);
    binder.add_properties<bool>();
    binder.add_properties<std::int32_t>();
    binder.add_properties<float>();
    binder.add_properties<std::string>();
}

}  // namespace migoi::tiled
