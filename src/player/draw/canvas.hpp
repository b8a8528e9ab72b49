// Pixels, and the few things that can be drawn on them. It uses no graphics card, so a window and a file get the same.
#pragma once
#include <cstdint>
#include <span>
#include <vector>

#include <migoi/vec.hpp>

namespace migoi::player {

/// Row by row, each pixel 0xAARRGGBB.
struct Bitmap {
    int width = 0;
    int height = 0;
    std::vector<std::uint32_t> pixels;
};

struct Region {
    int x = 0, y = 0, width = 0, height = 0;
};

inline constexpr std::uint32_t white = 0xffffff;

struct Ink {
    std::uint32_t color = white;
    float alpha = 1;
    bool adds = false;  ///< To what is there, rather than covering it.
};

/// Where three of a picture's corners go.
struct Corners {
    Vec2 top_left, top_right, bottom_left;
};

/// Shapes have smooth edges, and may lie anywhere. One with a number that is not finite is left out.
class Canvas {
public:
    void clear(int width, int height, std::uint32_t color);
    [[nodiscard]] const Bitmap& bitmap() const { return bitmap_; }
    /// So much has been drawn since `clear` that the rest was left out. That keeps a runaway script from stalling.
    [[nodiscard]] bool is_overdrawn() const { return budget_ < 0; }

    /// In times the whole canvas.
    static constexpr int most_overdraw = 300;

    /// `inner` is the radius of its hole.
    void ring(Vec2 centre, float inner, float outer, Ink ink);
    /// What lies within `radius` of a short segment.
    void capsule(Vec2 from, Vec2 to, float radius, Ink ink);
    /// Fades out towards `radius`.
    void halo(Vec2 centre, float radius, Ink ink);
    /// Fills by the non-zero rule.
    void polygon(std::span<const Vec2> points, Ink ink);
    /// Each pixel takes the nearest of `source`, times the ink.
    void picture(const Bitmap& image, Region source, const Corners& corners, Ink ink);

private:
    template <class Coverage>
    void shade(Vec2 low, Vec2 high, Ink ink, Coverage coverage);
    /// Empty once the canvas is overdrawn.
    [[nodiscard]] Region clipped(Vec2 low, Vec2 high) const;
    std::uint32_t* row(int y) { return bitmap_.pixels.data() + static_cast<std::ptrdiff_t>(y) * bitmap_.width; }

    /// The part of a row in which its coverage changes.
    struct Columns {
        std::size_t first = SIZE_MAX;
        std::size_t end = 0;
    };
    void cover_scanline(std::span<const Vec2> points, float y, Columns& columns);
    void fill_row(int y, Columns columns, Ink ink);

    struct Crossing {
        float x;
        int winding;
    };

    Bitmap bitmap_;
    std::int64_t budget_ = 0;  ///< In pixels.
    std::vector<Crossing> crossings_;
    std::vector<float> coverage_steps_;  ///< How much more each pixel of a row is covered than the one before.
};

}  // namespace migoi::player
