// How a world looks where its scripts do not say.
#pragma once
#include <map>

#include <migoi/world.hpp>

#include "player/draw/font.hpp"
#include "player/draw/map_layers.hpp"

namespace migoi::player {

inline constexpr std::uint32_t default_background = 0x10131c;

/// Whether any model has an `on Draw` outside its states.
bool has_own_looks(const Program& program);

/// Lines through the world, about as far apart at every zoom.
void draw_grid(Canvas& canvas, const View& view);

void draw_crosshair(Canvas& canvas, const View& view, Vec2 at);

/// The colours of the bodies with states that were drawn, by model and state.
using Legend = std::map<std::string, std::uint32_t>;

/// Draws the bodies that have no `on Draw`: as the map shows their model, or else those with states as tokens and the
/// others as bullets. `map` may be null.
Legend draw_bodies(Canvas& canvas, const View& view, const World& world, MapPainter* map);

void draw_legend(Canvas& canvas, const View& screen, const Font& font, const Legend& legend);

}  // namespace migoi::player
