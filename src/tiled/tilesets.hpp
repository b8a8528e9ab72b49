// Tilesets, and the images that they and image layers name.
#pragma once
#include "tiled/element.hpp"
#include "tiled/files.hpp"

namespace migoi::tiled {

Image read_image(Element image, const Origin& origin);
Tileset read_tileset(Element source, const Origin& origin);

}  // namespace migoi::tiled
