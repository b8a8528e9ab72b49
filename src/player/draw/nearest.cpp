#include "player/draw/nearest.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace migoi::player {
namespace {

/// No two points have the same, so that a row or a column of them is divided like any others.
std::pair<float, float> order_of(Vec2 point, bool by_x) {
    return by_x ? std::pair(point.x, point.y) : std::pair(point.y, point.x);
}

}  // namespace

NearestPoint::NearestPoint(std::span<const Vec2> points) {
    for (const Vec2 point : points) nodes_.push_back({point, nodes_.size()});
    // Of a heap of points in one spot, only the first can ever be found.
    std::ranges::stable_sort(nodes_, {}, [](const Node& node) { return order_of(node.point, true); });
    const auto coincide = [](const Node& a, const Node& b) { return a.point == b.point; };
    nodes_.erase(std::unique(nodes_.begin(), nodes_.end(), coincide), nodes_.end());
    arrange(nodes_, true);
}

void NearestPoint::arrange(std::span<Node> nodes, bool by_x) {
    if (nodes.size() < 2) return;
    const std::size_t middle = nodes.size() / 2;
    std::ranges::nth_element(nodes, nodes.begin() + static_cast<std::ptrdiff_t>(middle), {},
                             [&](const Node& node) { return order_of(node.point, by_x); });
    arrange(nodes.first(middle), !by_x);
    arrange(nodes.subspan(middle + 1), !by_x);
}

std::size_t NearestPoint::find(Vec2 at) const {
    Best best{std::numeric_limits<double>::infinity(), 0};
    search(nodes_, true, at, best);
    return best.place;
}

void NearestPoint::search(std::span<const Node> nodes, bool by_x, Vec2 at, Best& best) {
    if (nodes.empty()) return;
    const std::size_t middle = nodes.size() / 2;
    const Node& node = nodes[middle];
    const double x = double{at.x} - node.point.x;
    const double y = double{at.y} - node.point.y;
    if (std::pair(x * x + y * y, node.place) < std::pair(best.squared_distance, best.place))
        best = {x * x + y * y, node.place};
    std::span<const Node> own_side = nodes.first(middle);
    std::span<const Node> other_side = nodes.subspan(middle + 1);
    if (order_of(node.point, by_x) < order_of(at, by_x)) std::swap(own_side, other_side);
    search(own_side, !by_x, at, best);
    const double to_border = by_x ? x : y;
    if (to_border * to_border <= best.squared_distance) search(other_side, !by_x, at, best);
}

}  // namespace migoi::player
