#include "player/draw/shapes.hpp"

namespace migoi::player {
namespace {

void draw_rectangle(Canvas& canvas, const View& view, Vec2 at, Vec2 size, const Paint& paint) {
    const Pose pose(view, at, paint.angle, paint.scale);
    const Vec2 low = -size * paint.anchor;
    const Vec2 high = low + size;
    std::vector<Vec2> points{pose(low), pose({high.x, low.y}), pose(high), pose({low.x, high.y}), pose(low)};
    if (paint.line > 0 && paint.line * 2 < size.x && paint.line * 2 < size.y) {
        // The hole, the other way round.
        const Vec2 near_corner = low + Vec2{paint.line, paint.line};
        const Vec2 far_corner = high - Vec2{paint.line, paint.line};
        points.insert(points.end(), {pose(near_corner), pose({near_corner.x, far_corner.y}), pose(far_corner),
                                     pose({far_corner.x, near_corner.y}), pose(near_corner)});
    }
    canvas.polygon(points, ink_of(paint));
}

void draw_sprite(Canvas& canvas, const View& view, const Shape& sprite, const Bitmap& image) {
    const Paint& paint = sprite.paint;
    const int width = image.width / paint.columns;
    const int height = image.height / paint.rows;
    const Vec2 size{static_cast<float>(paint.flip ? -width : width), static_cast<float>(height)};
    const Vec2 corner = -size * paint.anchor;
    const Pose pose(view, sprite.at, paint.angle, paint.scale);
    canvas.picture(image, {paint.cell % paint.columns * width, paint.cell / paint.columns * height, width, height},
                   {pose(corner), pose(corner + Vec2{size.x, 0}), pose(corner + Vec2{0, size.y})}, ink_of(paint));
}

void draw_outline(Canvas& canvas, const std::vector<Vec2>& points, float width, Ink ink) {
    for (std::size_t i = 0; i < points.size(); ++i)
        draw_line(canvas, points[i], points[(i + 1) % points.size()], width, ink);
}

}  // namespace

void draw_line(Canvas& canvas, Vec2 from, Vec2 to, float width, Ink ink) {
    const Vec2 way = to - from;
    const Vec2 side = Vec2{-way.y, way.x} * (width / 2 / std::hypot(way.x, way.y));
    canvas.polygon(std::array{from + side, to + side, to - side, from - side}, ink);
}

void draw_shape(Canvas& canvas, const View& view, const Shape& shape, const Font& font, const Bitmap* image) {
    const Paint& paint = shape.paint;
    const float line = paint.line * paint.scale * view.zoom();
    std::vector<Vec2> points = shape.points;
    for (Vec2& point : points) point = view.to_canvas(point);
    switch (shape.kind) {
        case Shape::Kind::sprite:
            if (image != nullptr) return draw_sprite(canvas, view, shape, *image);
            return draw_rectangle(canvas, view, shape.at, {16, 16},
                                  {.color = 0xff00ff, .angle = paint.angle, .line = 3});
        case Shape::Kind::text: return font.draw(canvas, view, shape.text, shape.at, paint);
        case Shape::Kind::circle: {
            const float radius = shape.size.x * paint.scale * view.zoom();
            return canvas.ring(view.to_canvas(shape.at), line > 0 ? radius - line : 0, radius, ink_of(paint));
        }
        case Shape::Kind::rectangle: return draw_rectangle(canvas, view, shape.at, shape.size, paint);
        case Shape::Kind::line:
            return draw_line(canvas, points[0], points[1], line > 0 ? line : view.zoom(), ink_of(paint));
        case Shape::Kind::polygon:
            return line > 0 ? draw_outline(canvas, points, line, ink_of(paint)) : canvas.polygon(points, ink_of(paint));
    }
}

}  // namespace migoi::player
