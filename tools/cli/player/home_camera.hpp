// Where `play` and `render` look when the scripts do not say.
#pragma once
#include "cli/stage.hpp"
#include "player/draw/painter.hpp"

namespace migoi::cli {

/// For a world whose scripts set no camera. Unless they are a pattern or use the player, it tries them out to see where
/// their bodies go.
player::Camera home_camera(const WorldRequest& request, const driver::ProgramPointer& program, const World& world);

}  // namespace migoi::cli
