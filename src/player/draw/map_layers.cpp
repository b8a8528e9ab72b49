#include "player/draw/map_layers.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include "core/paths.hpp"

namespace migoi::player {
namespace {

constexpr std::int32_t map_depth = -100;
/// Tiles may be larger than their cells, so this many cells around the view are drawn too.
constexpr float overhang = 8;
constexpr float most_repeats = 512;

Vec2 size_of(const tiled::Rectangle& area) { return {static_cast<float>(area.width), static_cast<float>(area.height)}; }

/// The part of `0..count` that lies between two numbers.
std::pair<int, int> range_within(float low, float high, int count) {
    const auto limited = [&](float x) { return x > 0 ? static_cast<int>(std::min(x, static_cast<float>(count))) : 0; };
    return {limited(low - overhang), limited(high + overhang)};
}

}  // namespace

class MapPainter::LayerPainter {
public:
    LayerPainter(const MapPainter& whole, const tiled::Layer& layer)
        : canvas_(whole.canvas_),
          view_(whole.view_),
          images_(whole.images_),
          world_(whole.world_),
          map_(whole.map_),
          layer_(layer),
          ink_{color_of(layer.tint), layer.opacity * static_cast<float>(layer.tint.alpha) / 255},
          lag_(view_.to_world(view_.size() / 2) * (Vec2{1, 1} - layer.parallax)) {}

    void draw_tiles(const tiled::Chunk& chunk) {
        const Vec2 cell_size = map_.tile_size();
        const Vec2 origin =
            layer_.offset + lag_ + Vec2{static_cast<float>(chunk.area.x), static_cast<float>(chunk.area.y)} * cell_size;
        const Vec2 low = (view_.top_left() - origin) / cell_size;
        const Vec2 high = (view_.bottom_right() - origin) / cell_size;
        const auto [left, right] = range_within(low.x, high.x, chunk.area.width);
        const auto [top, bottom] = range_within(low.y, high.y, chunk.area.height);
        for (int row = top; row < bottom; ++row) {
            for (int column = left; column < right; ++column) {
                const int place = row * chunk.area.width + column;
                const tiled::Cell cell = chunk.cells[static_cast<std::size_t>(place)];
                if (cell.tile() == 0) continue;
                const tiled::Picture picture = map_.picture(cell, world_.time());
                const Vec2 size = size_of(picture.source);
                const Vec2 placed = cell.swaps_axes() ? Vec2{size.y, size.x} : size;
                const Vec2 foot = origin + Vec2{static_cast<float>(column), static_cast<float>(row + 1)} * cell_size;
                draw_tile(cell, picture, Pose(view_, foot + picture.offset + Vec2{placed.x, -placed.y} / 2, 0, 1),
                          placed);
            }
        }
    }

    void draw_objects() {
        const Program program = world_.program();
        std::vector<const tiled::Object*> shown;
        for (const tiled::Object& object : layer_.objects) {
            if (object.is_visible && object.cell.tile() != 0 && program.find_model(object.class_name) == nullptr)
                shown.push_back(&object);
        }
        const auto foot_of = [](const tiled::Object* object) { return object->centre.y + object->size.y / 2; };
        if (layer_.draws_top_down) std::ranges::stable_sort(shown, {}, foot_of);
        for (const tiled::Object* object : shown) draw_object(*object, object->centre + lag_);
    }

    void draw_object(const tiled::Object& object, Vec2 at) {
        const Pose pose(view_, at, object.rotation * std::numbers::pi_v<float> / 180, 1);
        draw_tile(object.cell, map_.picture(object.cell, world_.time()), pose, object.size);
    }

    void draw_image() {
        const Bitmap* image = layer_.image.path.empty() ? nullptr : bitmap_of(&layer_.image);
        if (image == nullptr) return;
        const Vec2 size = size_of({0, 0, image->width, image->height});
        const Vec2 origin = layer_.offset + lag_;
        const Vec2 low = (view_.top_left() - origin) / size;
        const Vec2 span = view_.size() / view_.zoom() / size;
        const auto copies = [](bool repeats, float count) {
            return repeats ? static_cast<int>(std::min(most_repeats, count + 2)) : 1;
        };
        const Vec2 first{layer_.repeats_x ? std::floor(low.x) : 0, layer_.repeats_y ? std::floor(low.y) : 0};
        for (int row = 0; row < copies(layer_.repeats_y, span.y); ++row) {
            for (int column = 0; column < copies(layer_.repeats_x, span.x); ++column) {
                const Pose pose(view_, origin + (first + size_of({0, 0, column, row})) * size, 0, 1);
                canvas_.picture(*image, {0, 0, image->width, image->height},
                                {pose({0, 0}), pose({size.x, 0}), pose({0, size.y})}, ink_);
            }
        }
    }

private:
    /// `pose` is at the tile's centre.
    void draw_tile(tiled::Cell cell, const tiled::Picture& picture, const Pose& pose, Vec2 size) {
        const Bitmap* image = bitmap_of(picture.image);
        if (image == nullptr) return;
        const Vec2 half = size * Vec2{cell.mirrors_x() ? -0.5F : 0.5F, cell.mirrors_y() ? -0.5F : 0.5F};
        Corners corners{pose(-half), pose({half.x, -half.y}), pose({-half.x, half.y})};
        if (cell.swaps_axes()) std::swap(corners.top_right, corners.bottom_left);
        const tiled::Rectangle& source = picture.source;
        canvas_.picture(*image, {source.x, source.y, source.width, source.height}, corners, ink_);
    }

    const Bitmap* bitmap_of(const tiled::Image* image) {
        if (image == nullptr) return nullptr;
        if (std::exchange(last_image_, image) == image) return last_bitmap_;
        const auto transparent = image->transparent ? std::optional(color_of(*image->transparent)) : std::nullopt;
        return last_bitmap_ = images_.find(path_of(image->path), transparent);
    }

    Canvas& canvas_;
    const View& view_;
    Images& images_;
    const World& world_;
    const tiled::Map& map_;
    const tiled::Layer& layer_;
    Ink ink_;
    Vec2 lag_;  ///< How far parallax has moved the layer.
    const tiled::Image* last_image_ = nullptr;
    const Bitmap* last_bitmap_ = nullptr;
};

std::int32_t depth_of(const tiled::Layer& layer) {
    const auto found = std::ranges::find(layer.properties, "depth", &tiled::Property::name);
    const auto* depth = found != layer.properties.end() ? found->value.as<std::int64_t>() : nullptr;
    return depth != nullptr ? static_cast<std::int32_t>(std::clamp<std::int64_t>(*depth, INT32_MIN, INT32_MAX))
                            : map_depth;
}

std::uint32_t color_of(tiled::Color color) {
    return std::uint32_t{color.red} << 16 | std::uint32_t{color.green} << 8 | color.blue;
}

MapPainter::MapPainter(Canvas& canvas, const View& view, Images& images, const World& world, const tiled::Map& map)
    : canvas_(canvas), view_(view), images_(images), world_(world), map_(map) {
    for (const tiled::Layer& layer : map.layers()) {
        for (const tiled::Object& object : layer.objects) {
            if (object.cell.tile() == 0) continue;
            TileObjects& of_class = tile_objects_[object.class_name];
            of_class.placed.push_back({&layer, &object});
            of_class.centres.push_back(object.centre);
        }
    }
}

void MapPainter::draw(const tiled::Layer& layer) {
    if (!layer.is_visible) return;
    LayerPainter painter(*this, layer);
    for (const tiled::Chunk& chunk : layer.chunks) painter.draw_tiles(chunk);
    painter.draw_objects();
    painter.draw_image();
}

bool MapPainter::draw_entity(std::string_view model, Vec2 at) {
    const auto found = tile_objects_.find(model);
    if (found == tile_objects_.end()) return false;
    TileObjects& of_class = found->second;
    if (!of_class.nearest) of_class.nearest.emplace(of_class.centres);
    const Placed nearest = of_class.placed[of_class.nearest->find(at)];
    LayerPainter(*this, *nearest.layer).draw_object(*nearest.object, at);
    return true;
}

}  // namespace migoi::player
