#include "player/draw/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace migoi::player {
namespace {

constexpr std::uint32_t opaque = 0xff000000;
constexpr std::uint32_t red_and_blue = 0xff00ff;
constexpr std::uint32_t green = 0x00ff00;
constexpr std::uint32_t full_weight = 256;
constexpr int scanlines_per_row = 4;

/// 0 for NaN.
float saturate(float x) { return x > 0 ? std::min(x, 1.0F) : 0; }
std::uint32_t weight_of(float alpha) { return static_cast<std::uint32_t>(saturate(alpha) * (full_weight + 0.5F)); }
float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
float length(Vec2 v) { return std::sqrt(dot(v, v)); }
bool is_finite(Vec2 v) { return std::isfinite(dot(v, v)); }
Vec2 lowest(Vec2 a, Vec2 b) { return {std::min(a.x, b.x), std::min(a.y, b.y)}; }
Vec2 highest(Vec2 a, Vec2 b) { return {std::max(a.x, b.x), std::max(a.y, b.y)}; }
Vec2 rounded(Vec2 v) { return {std::floor(v.x + 0.5F), std::floor(v.y + 0.5F)}; }
Vec2 centre_of(int x, int y) { return {static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F}; }

std::uint32_t scaled(std::uint32_t color, std::uint32_t weight) {
    return (((color & red_and_blue) * weight >> 8) & red_and_blue) | (((color & green) * weight >> 8) & green);
}

/// Each channel stops at its brightest.
std::uint32_t sum_of(std::uint32_t a, std::uint32_t b) {
    const auto add = [&](std::uint32_t channels) {
        const std::uint32_t sum = (a & channels) + (b & channels);
        const std::uint32_t carries = sum & ~channels;
        return (sum | (carries - (carries >> 8))) & channels;
    };
    return add(red_and_blue) | add(green);
}

inline void blend(std::uint32_t& pixel, std::uint32_t color, std::uint32_t weight, bool adds) {
    if (weight == 0) return;
    if (adds) {
        pixel = opaque | sum_of(pixel, scaled(color, weight));
    } else {
        pixel = opaque | (weight == full_weight ? color : scaled(color, weight) + scaled(pixel, full_weight - weight));
    }
}

std::uint32_t tinted(std::uint32_t color, std::uint32_t tint) {
    const auto channel = [&](int shift) {
        return ((color >> shift & 0xff) * ((tint >> shift & 0xff) + 1) >> 8) << shift;
    };
    return channel(16) | channel(8) | channel(0);
}

bool is_upright(const Corners& at) {
    return (at.top_left.y == at.top_right.y && at.top_left.x == at.bottom_left.x) ||
           (at.top_left.x == at.top_right.x && at.top_left.y == at.bottom_left.y);
}

bool lies_within(Region part, const Bitmap& image) {
    return part.x >= 0 && part.y >= 0 && part.width > 0 && part.height > 0 && part.width <= image.width - part.x &&
           part.height <= image.height - part.y;
}

}  // namespace

void Canvas::clear(int width, int height, std::uint32_t color) {
    bitmap_.width = width;
    bitmap_.height = height;
    bitmap_.pixels.assign(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), opaque | color);
    coverage_steps_.assign(static_cast<std::size_t>(width) + 2, 0);
    budget_ = std::ssize(bitmap_.pixels) * most_overdraw;
}

Region Canvas::clipped(Vec2 low, Vec2 high) const {
    if (!is_finite(low) || !is_finite(high) || is_overdrawn()) return {};
    const auto within = [](float x, int size) {
        return static_cast<int>(std::clamp(x, 0.0F, static_cast<float>(size)));
    };
    const int left = within(low.x, bitmap_.width);
    const int top = within(low.y, bitmap_.height);
    const Region box{left, top, within(std::ceil(high.x), bitmap_.width) - left,
                     within(std::ceil(high.y), bitmap_.height) - top};
    return box.width > 0 && box.height > 0 ? box : Region{};
}

template <class Coverage>
void Canvas::shade(Vec2 low, Vec2 high, Ink ink, Coverage coverage) {
    const Region box = clipped(low - Vec2{0.5F, 0.5F}, high + Vec2{0.5F, 0.5F});
    budget_ -= box.width * box.height;
    const float alpha = saturate(ink.alpha);
    for (int y = box.y; y < box.y + box.height; ++y) {
        std::uint32_t* pixels = row(y);
        for (int x = box.x; x < box.x + box.width; ++x)
            blend(pixels[x], ink.color, weight_of(coverage(centre_of(x, y)) * alpha), ink.adds);
    }
}

void Canvas::ring(Vec2 centre, float inner, float outer, Ink ink) {
    if (outer <= 0) return;
    const float hole = inner > 0 ? inner : -1;
    shade(centre - Vec2{outer, outer}, centre + Vec2{outer, outer}, ink, [&](Vec2 at) {
        const float distance = length(at - centre);
        return saturate(outer + 0.5F - distance) - saturate(hole + 0.5F - distance);
    });
}

void Canvas::capsule(Vec2 from, Vec2 to, float radius, Ink ink) {
    const Vec2 way = to - from;
    const Vec2 unit = way == Vec2{} ? way : way / dot(way, way);
    const Vec2 margin{radius, radius};
    shade(lowest(from, to) - margin, highest(from, to) + margin, ink,
          [&](Vec2 at) { return saturate(radius + 0.5F - length(at - from - way * saturate(dot(at - from, unit)))); });
}

void Canvas::halo(Vec2 centre, float radius, Ink ink) {
    const float fading = 1 / (radius * radius);
    shade(centre - Vec2{radius, radius}, centre + Vec2{radius, radius}, ink, [&](Vec2 at) {
        const float light = saturate(1 - dot(at - centre, at - centre) * fading);
        return light * light * light;
    });
}

void Canvas::cover_scanline(std::span<const Vec2> points, float y, Columns& columns) {
    budget_ -= std::ssize(points);
    crossings_.clear();
    Vec2 from = points.back();
    for (const Vec2 to : points) {
        if ((from.y <= y) != (to.y <= y))
            crossings_.push_back({from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y)), from.y <= y ? 1 : -1});
        from = to;
    }
    std::ranges::sort(crossings_, {}, &Crossing::x);
    int winding = 0;
    for (const Crossing& crossing : crossings_) {
        const bool was_inside = winding != 0;
        winding += crossing.winding;
        if (was_inside == (winding != 0)) continue;
        const float step = (was_inside ? -1.0F : 1.0F) / scanlines_per_row;
        const float x = std::clamp(crossing.x, 0.0F, static_cast<float>(bitmap_.width));
        const auto column = static_cast<std::size_t>(x);
        const float beyond = x - static_cast<float>(column);
        coverage_steps_[column] += step * (1 - beyond);
        coverage_steps_[column + 1] += step * beyond;
        columns = {std::min(columns.first, column), std::max(columns.end, column + 2)};
    }
}

/// Leaves the steps at zero for the next row.
void Canvas::fill_row(int y, Columns columns, Ink ink) {
    std::uint32_t* pixels = row(y);
    const auto width = static_cast<std::size_t>(bitmap_.width);
    float coverage = 0;
    std::uint32_t weight = 0;
    for (std::size_t x = columns.first; x < columns.end; ++x) {
        if (coverage_steps_[x] != 0) {
            coverage += std::exchange(coverage_steps_[x], 0.0F);
            weight = weight_of(coverage * saturate(ink.alpha));
        }
        if (x < width) blend(pixels[x], ink.color, weight, ink.adds);
    }
    budget_ -= static_cast<std::int64_t>(columns.end - std::min(columns.first, columns.end));
}

void Canvas::polygon(std::span<const Vec2> points, Ink ink) {
    if (points.empty() || !std::ranges::all_of(points, is_finite)) return;
    Vec2 low = points[0];
    Vec2 high = low;
    for (const Vec2 point : points) {
        low = lowest(low, point);
        high = highest(high, point);
    }
    const Region box = clipped(low, high);
    for (int y = box.y; y < box.y + box.height && !is_overdrawn(); ++y) {
        Columns columns;
        for (int line = 0; line < scanlines_per_row; ++line)
            cover_scanline(points, static_cast<float>(y) + (static_cast<float>(line) + 0.5F) / scanlines_per_row,
                           columns);
        fill_row(y, columns, ink);
    }
}

void Canvas::picture(const Bitmap& image, Region source, const Corners& corners, Ink ink) {
    if (!lies_within(source, image)) return;
    // On whole pixels, neighbouring tiles leave no seam.
    const Corners at = is_upright(corners) ? Corners{rounded(corners.top_left), rounded(corners.top_right),
                                                     rounded(corners.bottom_left)}
                                           : corners;
    const Vec2 across = at.top_right - at.top_left;
    const Vec2 down = at.bottom_left - at.top_left;
    const Vec2 last = at.top_right + down;
    const float area = across.x * down.y - across.y * down.x;
    if (!std::isnormal(area)) return;
    const Region box = clipped(lowest(lowest(at.top_left, last), lowest(at.top_right, at.bottom_left)),
                               highest(highest(at.top_left, last), highest(at.top_right, at.bottom_left)));
    budget_ -= box.width * box.height;
    const Vec2 size{static_cast<float>(source.width), static_cast<float>(source.height)};
    const Vec2 to_column = Vec2{down.y, -down.x} * (size.x / area);
    const Vec2 to_row = Vec2{-across.y, across.x} * (size.y / area);
    const std::uint32_t* texels = image.pixels.data() + static_cast<std::ptrdiff_t>(source.y) * image.width + source.x;
    const std::uint32_t weight = weight_of(ink.alpha);
    const int stride = image.width;
    for (int y = box.y; y < box.y + box.height; ++y) {
        std::uint32_t* pixels = row(y);
        const Vec2 first = centre_of(box.x, y) - at.top_left;
        Vec2 texel{dot(first, to_column), dot(first, to_row)};
        for (int x = box.x; x < box.x + box.width; ++x, texel += Vec2{to_column.x, to_row.x}) {
            if (!(texel.x >= 0 && texel.x < size.x && texel.y >= 0 && texel.y < size.y)) continue;
            const std::uint32_t color = texels[static_cast<int>(texel.y) * stride + static_cast<int>(texel.x)];
            const std::uint32_t alpha = (color >> 24) + (color >> 31);
            blend(pixels[x], ink.color == white ? color : tinted(color, ink.color), alpha * weight >> 8, ink.adds);
        }
    }
}

}  // namespace migoi::player
