#include "runtime/point_index.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include <migoi/detail/geometry.hpp>

#include "runtime/prefetch.hpp"

namespace migoi::runtime {
namespace {

constexpr std::size_t fewest_for_a_grid = 16;
constexpr std::uint32_t scans_for_a_grid = 4;
constexpr std::uint32_t no_entry = UINT32_MAX;

float largest_of(Vec3 v) { return lib::max(v.x, lib::max(v.y, v.z)); }

/// Unlike `assign`, it leaves room to grow.
void fill(std::vector<std::uint32_t>& numbers, std::size_t count, std::uint32_t value) {
    numbers.clear();
    numbers.resize(count, value);
}

bool is_somewhere(Vec3 pos) { return !lib::is_nan(pos.x); }

Vec3 finite_or_nowhere(Vec3 pos) {
    return lib::is_finite(pos.x) && lib::is_finite(pos.y) && lib::is_finite(pos.z) ? pos : nowhere;
}

/// An odd multiple of `unit`, near this share of the buckets.
std::uint32_t stride_for(std::uint32_t buckets, double share, std::uint32_t unit) {
    return (static_cast<std::uint32_t>(buckets * share / unit) | 1U) * unit;
}

}  // namespace

void Finds::add(std::span<const Point> points, const Box& box) {
    if (room_.size() < size_ + points.size()) room_.resize(size_ + points.size());
    const Box bounds = box;
    Point* next = room_.data() + size_;
    for (const Point& point : points) {
        *next = point;
        next += bounds.holds(point.pos) ? 1 : 0;
    }
    size_ = static_cast<std::size_t>(next - room_.data());
}

/// No coordinate falls as the position rises, which is all that finding relies on. Cutting towards zero makes the cell
/// at 0 twice as wide, so that a flat world lies in one layer.
MIGOI_INLINE PointGrid::Cell PointGrid::cell_of(Vec3 pos) const {
    const auto coordinate = [&](float along) {
        return static_cast<std::int32_t>(lib::clamp(along * cells_per_unit_, -0x1p30F, 0x1p30F));
    };
    return {coordinate(pos.x), coordinate(pos.y), coordinate(pos.z)};
}

MIGOI_INLINE std::uint32_t PointGrid::bucket_of(Cell cell) const {
    return (static_cast<std::uint32_t>(cell.x) + static_cast<std::uint32_t>(cell.y) * y_stride_ +
            static_cast<std::uint32_t>(cell.z) * z_stride_) &
           (buckets_ - 1);
}

MIGOI_INLINE std::uint32_t PointGrid::admit(Vec3 pos) {
    const Cell cell = cell_of(pos);
    lowest_ = {std::min(lowest_.x, cell.x), std::min(lowest_.y, cell.y), std::min(lowest_.z, cell.z)};
    highest_ = {std::max(highest_.x, cell.x), std::max(highest_.y, cell.y), std::max(highest_.z, cell.z)};
    return bucket_of(cell);
}

void PointGrid::build(std::span<const Point> points, int level) {
    level_ = level;
    cells_per_unit_ = static_cast<float>(detail::math::power_of_two(-level));
    // With these, no two cells of a block of 8 by 8 by 8 share a bucket, so a search meets no point twice.
    buckets_ = std::bit_ceil(std::max(static_cast<std::uint32_t>(points.size()), 512U));
    y_stride_ = stride_for(buckets_, 0.6180339887, 8);
    z_stride_ = stride_for(buckets_, 0.4142135624, 64);
    lowest_ = {INT32_MAX, INT32_MAX, INT32_MAX};
    highest_ = {INT32_MIN, INT32_MIN, INT32_MIN};
    previous_latecomer_.clear();
    fill(starts_, buckets_ + 1, 0);
    entry_of_.resize(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        entry_of_[i] = is_somewhere(points[i].pos) ? admit(points[i].pos) : no_entry;  // Its bucket, for now.
        if (entry_of_[i] != no_entry) ++starts_[entry_of_[i]];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(starts_.back());
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (entry_of_[i] != no_entry) entries_[entry_of_[i] = --starts_[entry_of_[i]]] = points[i];
    }
}

void PointGrid::put(std::uint32_t number, const Point& point) {
    if (number == entry_of_.size()) entry_of_.push_back(no_entry);
    std::uint32_t& entry = entry_of_[number];
    const std::uint32_t bucket = is_somewhere(point.pos) ? admit(point.pos) : no_entry;
    if (entry != no_entry) {
        const bool stays = bucket == bucket_of(cell_of(entries_[entry].pos));
        entries_[entry].pos = stays ? point.pos : nowhere;
        if (stays) return;
    }
    entry = bucket != no_entry ? static_cast<std::uint32_t>(entries_.size()) : no_entry;
    if (entry == no_entry) return;
    if (previous_latecomer_.empty()) fill(last_latecomer_, buckets_, no_entry);
    entries_.push_back(point);
    previous_latecomer_.push_back(std::exchange(last_latecomer_[bucket], entry));
}

MIGOI_INLINE void PointGrid::find_in_buckets(std::uint32_t begin, std::uint32_t end, const Box& box, Finds& finds) {
    finds.add({entries_.data() + starts_[begin], entries_.data() + starts_[end]}, box);
    if (previous_latecomer_.empty()) return;
    for (std::uint32_t bucket = begin; bucket < end; ++bucket) {
        for (std::uint32_t* link = &last_latecomer_[bucket]; *link != no_entry;) {
            const Point& late = entries_[*link];
            std::uint32_t& previous = previous_latecomer_[*link - starts_.back()];
            if (is_somewhere(late.pos)) {
                finds.add({&late, 1}, box);
                link = &previous;
            } else {
                *link = previous;
            }
        }
    }
}

void PointGrid::find(const Box& box, Finds& finds) {
    const Cell low = cell_of(box.low);
    const Cell high = cell_of(box.high);
    const auto for_each_row = [&](auto visit) {
        for (std::int32_t z = std::max(low.z, lowest_.z); z <= std::min(high.z, highest_.z); ++z) {
            for (std::int32_t y = std::max(low.y, lowest_.y); y <= std::min(high.y, highest_.y); ++y)
                visit(bucket_of({low.x, y, z}));
        }
    };
    // Asking for all the rows first lets their cache misses overlap.
    for_each_row([&](std::uint32_t bucket) {
        prefetch(entries_.data() + starts_[bucket]);
        prefetch(entries_.data() + starts_[std::min(bucket + 2, buckets_)]);
        if (!previous_latecomer_.empty()) prefetch(&last_latecomer_[bucket]);
    });
    for_each_row([&](std::uint32_t begin) {
        const std::uint32_t end = begin + static_cast<std::uint32_t>(high.x - low.x + 1);
        find_in_buckets(begin, std::min(end, buckets_), box, finds);
        if (end > buckets_) find_in_buckets(0, end - buckets_, box, finds);
    });
}

void PointIndex::clear() {
    points_.clear();
    grids_built_ = 0;
    scans_ = 0;
}

void PointIndex::add(const Point& point) {
    points_.push_back({finite_or_nowhere(point.pos), point.id});
    if (grids_built_ != 0) tell_grids(static_cast<std::uint32_t>(points_.size() - 1));
}

void PointIndex::move(std::uint32_t number, Vec3 pos) {
    points_[number].pos = finite_or_nowhere(pos);
    tell_grids(number);
}

void PointIndex::tell_grids(std::uint32_t number) {
    for (PointGrid& grid : grids()) {
        grid.put(number, points_[number]);
        if (grid.is_worn()) grid.build(points_, grid.level());
    }
}

PointGrid* PointIndex::grid_for(const Box& box) {
    if (points_.size() < fewest_for_a_grid) return nullptr;
    // Cells finer than the floats around the box would only run out of coordinates.
    const float finest = lib::max(largest_of(lib::abs(box.low)) * 0x1p-24F, 0x1p-100F);
    const float width = lib::max(largest_of(box.high - box.low), finest);
    if (!(width < 0x1p100F)) return nullptr;
    const int level = static_cast<int>(detail::math::to_bits(width) >> 23U) - 127;
    for (PointGrid& grid : grids()) {
        if (std::abs(grid.level() - level) <= 1) return &grid;
    }
    if (++scans_ <= scans_for_a_grid) return nullptr;
    scans_ = 0;
    PointGrid& grid = grids_[grids_built_++ % grids_.size()];
    grid.build(points_, level);
    return &grid;
}

void PointIndex::find(const Box& box, Finds& finds) {
    if (!box.holds(box.low)) return;
    if (PointGrid* grid = grid_for(box)) {
        const std::size_t before = finds.all().size();
        grid->find(box, finds);
        // Sorting so many would cost the caller more than this costs.
        if (finds.all().size() - before <= fewest_for_a_grid + points_.size() / 16) return;
        finds.truncate(before);
    }
    finds.add(points_, box);
}

}  // namespace migoi::runtime
