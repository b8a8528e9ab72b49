// Finds the points that lie in a box.
#pragma once
#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include <migoi/vec.hpp>

namespace migoi::runtime {

struct Point {
    Vec3 pos;
    std::uint32_t id;
};

/// In no box.
inline constexpr Vec3 nowhere{std::numeric_limits<float>::quiet_NaN(), 0, 0};

struct Box {
    Vec3 low;
    Vec3 high;

    /// Without branches, which nothing could predict.
    [[nodiscard]] bool holds(Vec3 pos) const {
        return (int{low.x <= pos.x} & int{pos.x <= high.x} & int{low.y <= pos.y} & int{pos.y <= high.y} &
                int{low.z <= pos.z} & int{pos.z <= high.z}) != 0;
    }
};

/// Holds each finite point that `lib::distance`, for all its rounding and underflow, puts at most `radius` away.
inline Box box_around(Vec3 centre, float radius) {
    const float reach = radius * 1.001F + 1e-18F;
    return {centre - Vec3{reach, reach, reach}, centre + Vec3{reach, reach, reach}};
}

/// The points that a search has found so far.
class Finds {
public:
    void clear() { size_ = 0; }
    /// Adds those of `points` that lie in the box.
    void add(std::span<const Point> points, const Box& box);
    void truncate(std::size_t size) { size_ = size; }

    [[nodiscard]] std::span<const Point> all() const { return {room_.data(), size_}; }

private:
    std::vector<Point> room_;
    std::size_t size_ = 0;
};

/// Points sorted by the cubic cell that they lie in. The cells share a table, in which neighbours along x stay so.
class PointGrid {
public:
    /// Cells are `2^level` wide.
    void build(std::span<const Point> points, int level);
    /// For the point with this number among those that it was built of, or for one after them.
    void put(std::uint32_t number, const Point& point);
    /// The box is at most six cells wide.
    void find(const Box& box, Finds& finds);

    [[nodiscard]] int level() const { return level_; }
    /// So many points have come or changed their cell that sorting them again would pay.
    [[nodiscard]] bool is_worn() const { return previous_latecomer_.size() > buckets_; }

private:
    struct Cell {
        std::int32_t x, y, z;
    };

    [[nodiscard]] Cell cell_of(Vec3 pos) const;
    [[nodiscard]] std::uint32_t bucket_of(Cell cell) const;
    /// The same for a point, which widens the bounds.
    std::uint32_t admit(Vec3 pos);
    void find_in_buckets(std::uint32_t begin, std::uint32_t end, const Box& box, Finds& finds);

    int level_ = 0;
    float cells_per_unit_ = 1;
    std::uint32_t buckets_ = 0;
    std::uint32_t y_stride_ = 0;
    std::uint32_t z_stride_ = 0;
    Cell lowest_{};
    Cell highest_{};
    std::vector<Point> entries_;           ///< By bucket, and then the latecomers. One that was left is `nowhere`.
    std::vector<std::uint32_t> starts_;    ///< Of each bucket among the entries, and then of the latecomers.
    std::vector<std::uint32_t> entry_of_;  ///< For each point, if it is finite.
    // The entries of the latecomers are chained by bucket.
    std::vector<std::uint32_t> last_latecomer_;
    std::vector<std::uint32_t> previous_latecomer_;
};

/// It goes through all its points until that has cost as much as a grid would, and then makes one whose cells suit the
/// box. So a few queries cost no more than they have to, and there is no cell size to choose. It keeps its memory.
class PointIndex {
public:
    void clear();
    void add(const Point& point);
    /// Points are numbered in the order of their adding.
    void move(std::uint32_t number, Vec3 pos);
    /// Adds each finite point in the box once, in any order. If they are many, they come in the order of their numbers.
    void find(const Box& box, Finds& finds);

private:
    /// Null if it is better to go through all.
    PointGrid* grid_for(const Box& box);
    void tell_grids(std::uint32_t number);
    std::span<PointGrid> grids() { return std::span(grids_).first(std::min(grids_built_, grids_.size())); }

    std::vector<Point> points_;
    std::array<PointGrid, 6> grids_;
    std::size_t grids_built_ = 0;  ///< Beyond the number of `grids_`, each replaces the oldest.
    std::uint32_t scans_ = 0;      ///< Since the last was built.
};

}  // namespace migoi::runtime
