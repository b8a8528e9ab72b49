// What the scripts asked to be drawn in one picture.
#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <migoi/id.hpp>
#include <migoi/vec.hpp>

namespace migoi::player {

inline constexpr Vec2 screen_size{640, 360};

/// As in library/player.migoi, which explains the fields.
struct Paint {
    std::int32_t color = 0xffffff;
    float alpha = 1;
    std::int32_t depth = 0;
    bool hud = false;
    bool glow = false;
    float angle = 0;
    float scale = 1;
    Vec2 anchor{0.5F, 0.5F};
    float line = 0;
    bool flip = false;
    std::int32_t columns = 1;
    std::int32_t rows = 1;
    std::int32_t cell = 0;
    float wrap = 0;
};

struct Shape {
    enum class Kind : std::uint8_t { sprite, text, circle, rectangle, line, polygon };

    Kind kind = Kind::circle;
    Paint paint;
    Vec2 at{};
    Vec2 size{};  ///< A circle's radius is its x.
    Asset image{};
    std::string text;
    std::vector<Vec2> points;
};

struct Camera {
    Vec2 at{};
    float zoom = 1;
};

struct Scene {
    std::optional<Camera> camera;
    std::optional<std::int32_t> background;
    std::vector<Shape> shapes;  ///< In the order of the calls.
};

constexpr Vec2 flat(Vec2 point) { return point; }
constexpr Vec2 flat(Vec3 point) { return {point.x, point.y}; }

}  // namespace migoi::player
