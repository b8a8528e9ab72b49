#include "player/draw/painter.hpp"

#include <algorithm>

#include "core/paths.hpp"
#include "core/roots.hpp"
#include "player/draw/default_looks.hpp"
#include "player/draw/map_layers.hpp"
#include "player/draw/shapes.hpp"

namespace migoi::player {
namespace {

namespace fs = std::filesystem;

/// A layer, a shape, or with neither the bodies that have their default looks.
struct Item {
    bool is_hud = false;
    std::int32_t depth = 0;
    const tiled::Layer* layer = nullptr;
    const Shape* shape = nullptr;
};

std::vector<Item> back_to_front(const Scene& scene, const tiled::Map* map) {
    std::vector<Item> items;
    for (const tiled::Layer& layer : map != nullptr ? map->layers() : std::span<const tiled::Layer>())
        items.push_back({.depth = depth_of(layer), .layer = &layer});
    items.emplace_back();
    for (const Shape& shape : scene.shapes)
        items.push_back({.is_hud = shape.paint.hud, .depth = shape.paint.depth, .shape = &shape});
    std::ranges::stable_sort(items, {}, [](const Item& item) { return std::pair(item.is_hud, item.depth); });
    return items;
}

}  // namespace

Camera camera_around(Vec2 low, Vec2 high) {
    const Vec2 fit = screen_size / (high - low);
    const float zoom = std::fmin(fit.x, fit.y);
    return {(low + high) / 2, std::isnormal(zoom) ? zoom : 1};
}

Camera Painter::default_camera() const {
    if (map_ == nullptr) return home_;
    const tiled::Rectangle area = map_->area();
    const Vec2 low = Vec2{static_cast<float>(area.x), static_cast<float>(area.y)} * map_->tile_size();
    Camera camera = camera_around(
        low, low + Vec2{static_cast<float>(area.width), static_cast<float>(area.height)} * map_->tile_size());
    // Pixel art is at its best at a whole zoom.
    if (camera.zoom > 1) camera.zoom = std::floor(camera.zoom);
    return camera;
}

std::uint32_t Painter::background_of(const Scene& scene) const {
    if (scene.background) return static_cast<std::uint32_t>(*scene.background);
    const std::optional<tiled::Color> own = map_ != nullptr ? map_->background() : std::nullopt;
    return own ? color_of(*own) : default_background;
}

const Bitmap* Painter::image_of(Asset asset, const Program& program) {
    const auto [sprite, is_new] = sprites_.try_emplace(asset);
    if (!is_new) return sprite->second;
    std::string name(program.name_of(asset));
    std::ranges::replace(name, '\\', '/');
    const core::Roots roots(folders_);
    std::vector<fs::path> places;
    for (const fs::path& folder : folders_) {
        const fs::path place = (folder / path_of(name)).lexically_normal();
        if (roots.hold(place)) places.push_back(place);
    }
    if (places.empty()) {
        outside_.insert(name);
        return nullptr;
    }
    const auto found = std::ranges::find_if(places, [](const fs::path& place) {
        std::error_code ignored;
        return fs::exists(place, ignored);
    });
    return sprite->second = images_.find(found != places.end() ? *found : places.front());
}

std::vector<std::string> Painter::problems() const {
    std::vector<std::string> all = images_.problems();
    for (const std::string& name : outside_) all.push_back("cannot draw " + name + ": it lies outside the roots");
    if (canvas_.is_overdrawn())
        all.push_back("the picture is cut short, since it covers the screen more than " +
                      std::to_string(Canvas::most_overdraw) + " times");
    return all;
}

void Painter::refresh_images() {
    if (images_.forget_changed() || !outside_.empty()) sprites_.clear();
    outside_.clear();
}

Status Painter::paint(World& world, int scale) {
    const Result<Scene> scene = externs_.draw(world);
    if (!scene) return scene.error();
    const Program program = world.program();
    const View screen = View::of_screen(scale);
    view_ = View(scene->camera.value_or(default_camera()), scale);
    canvas_.clear(static_cast<int>(view_.size().x), static_cast<int>(view_.size().y), background_of(*scene));
    if (map_ == nullptr && !scene->background) draw_grid(canvas_, view_);
    std::optional<MapPainter> map;
    if (map_ != nullptr) map.emplace(canvas_, view_, images_, world, *map_);
    Legend legend;
    for (const Item& item : back_to_front(*scene, map_)) {
        if (item.layer != nullptr) {
            map->draw(*item.layer);
        } else if (item.shape != nullptr) {
            const Bitmap* image =
                item.shape->kind == Shape::Kind::sprite ? image_of(item.shape->image, program) : nullptr;
            draw_shape(canvas_, item.is_hud ? screen : view_, *item.shape, font_, image);
        } else {
            legend = draw_bodies(canvas_, view_, world, map ? &*map : nullptr);
        }
    }
    if (has_own_looks(program)) return {};
    draw_legend(canvas_, screen, font_, legend);
    const Vec3 aim = world.get<Vec3>("aim_point").value_or({});
    if (aim != Vec3{}) draw_crosshair(canvas_, view_, flat(aim));
    return {};
}

}  // namespace migoi::player
