// The custom properties that any part of a map may have.
#pragma once
#include "tiled/element.hpp"
#include "tiled/files.hpp"

namespace migoi::tiled {

Properties read_properties(Element owner, const Origin& origin);
/// Those of `under` that `over` lacks are added to it.
void inherit(Properties& over, const Properties& under);

}  // namespace migoi::tiled
