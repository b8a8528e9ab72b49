// Chooses few colours for many pixels.
#pragma once
#include <cstdint>
#include <span>
#include <vector>

namespace migoi::player {

struct Indexed {
    std::vector<std::uint32_t> palette;  ///< 0xRRGGBB.
    std::vector<std::uint8_t> indices;   ///< One for each pixel.
};

/// Exact if the pixels have no more than `most` colours, which is at most 256.
Indexed to_indexed(std::span<const std::uint32_t> pixels, std::size_t most);

}  // namespace migoi::player
