// Makes a picture of a world, for a window or a file.
#pragma once
#include <set>
#include <unordered_map>

#include <migoi/tiled.hpp>

#include "player/draw/font.hpp"
#include "player/draw/images.hpp"
#include "player/headless/externs.hpp"

namespace migoi::player {

/// Shows all of a rectangle of the world.
Camera camera_around(Vec2 low, Vec2 high);

class Painter {
public:
    /// Sprites are looked for in `folders`, in order. `map` may be null, and may be assigned to between pictures.
    /// `home` is the camera for when the scripts set none and there is no map.
    Painter(Externs& externs, std::vector<std::filesystem::path> folders, const tiled::Map* map, Camera home = {})
        : externs_(externs), folders_(std::move(folders)), map_(map), home_(home) {}

    /// The picture is `scale` times the size of the screen, and depends only on the world's state and the input.
    Status paint(World& world, int scale);

    /// These are of the last picture.
    [[nodiscard]] const Bitmap& picture() const { return canvas_.bitmap(); }
    [[nodiscard]] const View& view() const { return view_; }

    /// Why something was not drawn.
    [[nodiscard]] std::vector<std::string> problems() const;
    /// The next picture reads again the images whose files have changed, and tries those that were refused.
    void refresh_images();

private:
    [[nodiscard]] Camera default_camera() const;
    [[nodiscard]] std::uint32_t background_of(const Scene& scene) const;
    const Bitmap* image_of(Asset asset, const Program& program);

    Externs& externs_;
    std::vector<std::filesystem::path> folders_;
    const tiled::Map* map_;
    Camera home_;
    Canvas canvas_;
    View view_;
    Font font_;
    Images images_;
    std::unordered_map<Asset, const Bitmap*> sprites_;
    std::set<std::string> outside_;  ///< The sprites that have been refused.
};

}  // namespace migoi::player
