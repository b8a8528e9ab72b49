// Draws what scripts ask for.
#pragma once
#include "player/draw/font.hpp"

namespace migoi::player {

/// `image` is a sprite's. Without it, the sprite shows as a box that nobody can overlook.
void draw_shape(Canvas& canvas, const View& view, const Shape& shape, const Font& font, const Bitmap* image);

/// In the canvas's coordinates.
void draw_line(Canvas& canvas, Vec2 from, Vec2 to, float width, Ink ink);

}  // namespace migoi::player
