// The cells of tile layers, in each of Tiled's encodings.
#pragma once
#include "tiled/element.hpp"

namespace migoi::tiled {

/// One serves all the layers of a map, and holds them to its limit.
class CellReader {
public:
    /// Sets the layer's `chunks` and `area`.
    void read(Element source, bool is_infinite, Layer& layer);

private:
    Chunk read_chunk(Element holder, Rectangle area);
    void read_infinite(Element data, Layer& layer);

    std::string_view encoding_, compression_;  ///< Of the layer that is being read.
    Allowance decoded_{limit::cells, "cells in all of its layers"};
    Allowance kept_{limit::cells, "cells in all of its layers"};
};

/// Its `width` and `height` in cells, at the origin.
Rectangle size_in(Element source);
/// Its `gid`, or an empty cell.
Cell cell_in(Element source);

}  // namespace migoi::tiled
