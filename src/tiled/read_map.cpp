// Reads a map's layers, and follows its references to tilesets and templates.
#include <algorithm>

#include "core/out_of_memory.hpp"
#include "tiled/cells.hpp"
#include "tiled/objects.hpp"
#include "tiled/tilesets.hpp"

namespace migoi::tiled {
namespace {

Color multiplied(Color a, Color b) {
    const auto part = [](int x, int y) { return static_cast<std::uint8_t>((x * y + 127) / 255); };
    return {part(a.red, b.red), part(a.green, b.green), part(a.blue, b.blue), part(a.alpha, b.alpha)};
}

/// What every type of layer has, as it is inside `group`.
Layer layer_in(const Layer& group, Element source) {
    Layer layer;
    layer.name = text_in(source, "name");
    layer.offset = group.offset + Vec2{coordinate_in(source, "offsetx"), coordinate_in(source, "offsety")};
    layer.parallax =
        group.parallax * Vec2{coordinate_in(source, "parallaxx", 1), coordinate_in(source, "parallaxy", 1)};
    layer.opacity = group.opacity * std::clamp(coordinate_in(source, "opacity", 1), 0.0F, 1.0F);
    layer.tint = multiplied(group.tint, color_in(source, "tintcolor").value_or(Color{}));
    layer.is_visible = flag_in(source, "visible", true) && group.is_visible;
    return layer;
}

std::uint32_t first_tile_in(Element tileset) {
    return static_cast<std::uint32_t>(integer_in(tileset, "firstgid", 1, last_tile));
}

class MapReader {
public:
    MapReader(const fs::path& path, const ReadOptions& options, Contents& map)
        : files_(path, options), home_{files_, path.parent_path()}, map_(map) {}

    void read(const fs::path& path) {
        pugi::xml_document document;
        const Element root = parse_document(files_.read(path), "map", document);
        read_heading(root);
        for (const Element tileset : root.children("tileset")) add_listed_tileset(tileset);
        read_layers(root, Layer{}, 0);
        number_objects();
        map_.files = files_.names();
        map_.index();
    }

private:
    void read_heading(Element root) {
        const std::string_view orientation = root.attribute("orientation").as_string("orthogonal");
        if (orientation != "orthogonal")
            throw Problem{"its orientation is " + quote(orientation) + ", and Migoi reads only orthogonal maps"};
        is_infinite_ = flag_in(root, "infinite", false);
        if (!is_infinite_) map_.area = size_in(root);
        map_.tile_size = {static_cast<float>(integer_in(root, "tilewidth", 1, limit::image_pixels)),
                          static_cast<float>(integer_in(root, "tileheight", 1, limit::image_pixels))};
        map_.background = color_in(root, "backgroundcolor");
        map_.properties = read_properties(root, home_);
    }

    /// Gives `read(root, origin)` for another file.
    template <class Read>
    std::invoke_result_t<Read, Element, const Origin&> open(const fs::path& path, const char* kind, const Read& read) {
        const auto work = [&] {
            pugi::xml_document document;
            return read(parse_document(files_.read(path), kind, document), Origin{files_, path.parent_path()});
        };
        return within([&] { return kind + (" " + quote(text_of(path))); }, work);
    }

    void add_tileset(Tileset set, std::uint32_t first) {
        tilesets_.take(1);
        if (!map_.tilesets.empty() && first < map_.tilesets.back().first)
            throw Problem{"its tilesets are not in the order of their `firstgid`"};
        if (Cell{first + set.count}.tile() != first + set.count) throw Problem{"its tilesets have too many tiles"};
        set.first = first;
        map_.tilesets.push_back(std::move(set));
    }

    void add_external_tileset(const fs::path& path, std::uint32_t first) {
        add_tileset(open(path, "tileset", read_tileset), first);
        first_tiles_.emplace(path, first);
    }

    void add_listed_tileset(Element source) {
        const std::string reference = text_in(source, "source");
        if (!reference.empty()) return add_external_tileset(home_.resolve(reference), first_tile_in(source));
        add_tileset(within([&] { return "tileset " + quote(source.attribute("name").value()); },
                           [&] { return read_tileset(source, home_); }),
                    first_tile_in(source));
    }

    /// A template numbers its tile in a way of its own, and the map need not list its tileset.
    Cell renumbered(Cell cell, Element tileset, const Origin& origin) {
        const std::string reference = text_in(tileset, "source");
        if (reference.empty() || cell.tile() < first_tile_in(tileset)) throw in_no_tileset(cell);
        const fs::path path = origin.resolve(reference);
        if (!first_tiles_.contains(path)) {
            const std::vector<Tileset>& sets = map_.tilesets;
            add_external_tileset(path, sets.empty() ? 1 : sets.back().first + std::max(1U, sets.back().count));
        }
        return {cell.bits - first_tile_in(tileset) + first_tiles_.at(path)};
    }

    Object read_template(Element root, const Origin& origin) {
        const Element source = root.child("object");
        if (source.empty()) throw Problem{"it holds no object"};
        Object object;
        read_object(source, origin, object);
        const Cell cell = cell_in(source);
        if (cell.tile() != 0) object.cell = renumbered(cell, root.child("tileset"), origin);
        return object;
    }

    const Object& template_at(const fs::path& path) {
        if (const auto known = templates_.find(path); known != templates_.end()) return known->second;
        const auto read_one = [&](Element root, const Origin& origin) { return read_template(root, origin); };
        return templates_[path] = open(path, "template", read_one);
    }

    void add_object(Element source, Layer& layer) {
        objects_.take(1);
        Object object;
        const std::int32_t id = object.id = integer_in(source, "id", 0, INT32_MAX);
        object.name = source.attribute("name").value();
        const auto work = [&] {
            if (const std::string path = text_in(source, "template"); !path.empty())
                object = template_at(home_.resolve(path));
            const std::size_t copied = bytes_of(object);
            object.id = id;
            read_object(source, home_, object);
            if (const Cell cell = cell_in(source); cell.tile() != 0) object.cell = cell;
            place_object(map_, layer.offset + Vec2{coordinate_in(source, "x"), coordinate_in(source, "y")}, object);
            // What it overrides has been copied all the same.
            return std::max(copied, bytes_of(object));
        };
        object_bytes_.take(within([&] { return title_of(object); }, work));
        layer.objects.push_back(std::move(object));
    }

    /// Objects without an id, from old files or other tools, get numbers that no reference can have.
    void number_objects() {
        std::int32_t unused = 0;
        for (Layer& layer : map_.layers) {
            for (Object& object : layer.objects) object.id = object.id != 0 ? object.id : --unused;
        }
    }

    void read_tiles(Element source, Layer& layer) {
        cells_.read(source, is_infinite_, layer);
        if (is_infinite_) map_.area = joined(map_.area, layer.area);
        const std::uint32_t first = map_.tilesets.empty() ? UINT32_MAX : map_.tilesets.front().first;
        for (const Chunk& chunk : layer.chunks) {
            for (const Cell cell : chunk.cells) {
                if (cell.tile() != 0 && cell.tile() < first) throw in_no_tileset(cell);
            }
        }
    }

    Layer read_layer(Element source, std::string_view type, const Layer& group) {
        Layer layer = layer_in(group, source);
        layer.properties = read_properties(source, home_);
        if (type == "layer") read_tiles(source, layer);
        if (type == "objectgroup") {
            layer.type = Layer::Type::objects;
            layer.draws_top_down = text_in(source, "draworder") != "index";
        } else if (type == "imagelayer") {
            layer.type = Layer::Type::image;
            layer.image = read_image(source.child("image"), home_);
            layer.repeats_x = flag_in(source, "repeatx", false);
            layer.repeats_y = flag_in(source, "repeaty", false);
        }
        return layer;
    }

    void read_layers(Element owner, const Layer& group, std::size_t depth) {
        if (depth > limit::nesting) throw Problem{"groups are nested too deeply"};
        for (const Element source : owner.children()) {
            const std::string_view type = source.name();
            if (type != "layer" && type != "objectgroup" && type != "imagelayer" && type != "group") continue;
            layers_.take(1);
            Layer layer = within([&] { return "layer " + quote(source.attribute("name").value()); },
                                 [&] { return read_layer(source, type, group); });
            if (type == "group") {
                read_layers(source, layer, depth + 1);
                continue;
            }
            if (layer.type == Layer::Type::objects) {
                for (const Element object : source.children("object")) add_object(object, layer);
            }
            map_.layers.push_back(std::move(layer));
        }
    }

    Files files_;
    Origin home_;
    Contents& map_;
    bool is_infinite_ = false;
    CellReader cells_;
    std::map<fs::path, std::uint32_t> first_tiles_;
    std::map<fs::path, Object> templates_;
    Allowance tilesets_{limit::tilesets, "tilesets"};
    Allowance layers_{limit::layers, "layers"};
    Allowance objects_{limit::objects, "objects"};
    Allowance object_bytes_{limit::object_bytes, "bytes of objects, with what they take from templates and tiles"};
};

}  // namespace

Result<Map> read_map(std::string_view path, const ReadOptions& options) {
    const auto failure = [&](std::string_view why) {
        return Error{worded([&] { return std::string(path) + ": " + std::string(why); })};
    };
    try {
        auto contents = std::make_shared<Contents>();
        MapReader(path_of(path), options, *contents).read(path_of(path));
        return Contents::as_map(std::move(contents));
    } catch (const Problem& problem) {
        return failure(problem.message);
    } catch (const std::bad_alloc&) {
        return failure(out_of_memory);
    } catch (const std::exception& error) {
        return failure(error.what());
    } catch (...) {
        return failure("the game's hook threw an exception");
    }
}

}  // namespace migoi::tiled
