#pragma once
#include "runtime/live/image.hpp"

namespace migoi::runtime::live {

/// Refuses an image whose records contradict one another or the runtime's invariants, so that its readers may use
/// its indices unchecked. The encoded values are checked as they are read.
void check_image(const Image& image);

}  // namespace migoi::runtime::live
