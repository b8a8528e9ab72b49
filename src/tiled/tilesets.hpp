// Tilesets, and the properties and images that maps share with them.
#pragma once
#include "tiled/element.hpp"
#include "tiled/files.hpp"

namespace migoi::tiled {

/// Where the paths of one file lead from.
struct Origin {
    Files& files;
    fs::path folder;

    [[nodiscard]] fs::path resolve(std::string reference) const { return files.resolve(std::move(reference), folder); }
};

Properties read_properties(Element owner, const Origin& origin);
/// Those of `under` that `over` lacks are added to it.
void inherit(Properties& over, const Properties& under);
Image read_image(Element image, const Origin& origin);
Tileset read_tileset(Element source, const Origin& origin);

}  // namespace migoi::tiled
