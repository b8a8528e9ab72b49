// Draws a Tiled map.
#pragma once
#include <migoi/tiled.hpp>

#include "player/draw/images.hpp"
#include "player/draw/nearest.hpp"
#include "player/draw/view.hpp"

namespace migoi::player {

/// Its `int` property `depth`, or else that of every map.
std::int32_t depth_of(const tiled::Layer& layer);

std::uint32_t color_of(tiled::Color color);

/// For one picture. It borrows all that it is given.
class MapPainter {
public:
    MapPainter(Canvas& canvas, const View& view, Images& images, const World& world, const tiled::Map& map);

    /// Leaves out the objects that have become entities.
    void draw(const tiled::Layer& layer);

    /// Draws an entity as the nearest tile object whose class is its model. False if there is none.
    bool draw_entity(std::string_view model, Vec2 at);

private:
    class LayerPainter;
    struct Placed {
        const tiled::Layer* layer;
        const tiled::Object* object;
    };
    struct TileObjects {
        std::vector<Placed> placed;
        std::vector<Vec2> centres;
        std::optional<NearestPoint> nearest;  ///< Made for the first entity that is drawn.
    };

    Canvas& canvas_;
    const View& view_;
    Images& images_;
    const World& world_;
    const tiled::Map& map_;
    std::map<std::string_view, TileObjects> tile_objects_;  ///< By class.
};

}  // namespace migoi::player
