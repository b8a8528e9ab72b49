// From the world's coordinates to a canvas's, and back.
#pragma once
#include <cmath>

#include "player/headless/scene.hpp"

namespace migoi::player {

class View {
public:
    View() = default;
    /// `scale` is the number of pixels to a unit of the screen.
    View(Camera camera, int scale)
        : zoom_(camera.zoom * static_cast<float>(scale)), size_(screen_size * static_cast<float>(scale)) {
        // The world moves by whole pixels, so that its art does not shimmer.
        const Vec2 origin = size_ / 2 - camera.at * zoom_;
        origin_ = {std::round(origin.x), std::round(origin.y)};
    }
    static View of_screen(int scale) { return {{screen_size / 2, 1}, scale}; }

    [[nodiscard]] Vec2 to_canvas(Vec2 point) const { return origin_ + point * zoom_; }
    [[nodiscard]] Vec2 to_world(Vec2 pixel) const { return (pixel - origin_) / zoom_; }
    /// Pixels to a unit of the world.
    [[nodiscard]] float zoom() const { return zoom_; }
    /// Pixels to a unit of the screen.
    [[nodiscard]] float scale() const { return size_.x / screen_size.x; }
    /// Of the canvas.
    [[nodiscard]] Vec2 size() const { return size_; }
    [[nodiscard]] Vec2 top_left() const { return to_world({0, 0}); }
    [[nodiscard]] Vec2 bottom_right() const { return to_world(size_); }

private:
    float zoom_ = 1;
    Vec2 size_ = screen_size;
    Vec2 origin_{};
};

/// Places the points of a thing that is turned about `at`.
class Pose {
public:
    Pose(const View& view, Vec2 at, float angle, float scale)
        : view_(view), at_(at), across_(Vec2{std::cos(angle), std::sin(angle)} * scale) {}

    Vec2 operator()(Vec2 local) const {
        return view_.to_canvas(at_ + across_ * local.x + Vec2{-across_.y, across_.x} * local.y);
    }

private:
    View view_;
    Vec2 at_;
    Vec2 across_;
};

}  // namespace migoi::player
