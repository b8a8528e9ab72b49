// Which of many points is the nearest.
#pragma once
#include <cstddef>
#include <span>
#include <vector>

#include <migoi/vec.hpp>

namespace migoi::player {

/// A k-d tree. All coordinates must be finite.
class NearestPoint {
public:
    /// Needs at least one.
    explicit NearestPoint(std::span<const Vec2> points);

    /// Its place in `points`. Of several that are as near, the first.
    [[nodiscard]] std::size_t find(Vec2 at) const;

private:
    struct Node {
        Vec2 point;
        std::size_t place;
    };
    struct Best {
        double squared_distance;
        std::size_t place;
    };

    static void arrange(std::span<Node> nodes, bool by_x);
    static void search(std::span<const Node> nodes, bool by_x, Vec2 at, Best& best);

    std::vector<Node> nodes_;  ///< The middle one divides the others by x, the middle of each half by y, and so on.
};

}  // namespace migoi::player
