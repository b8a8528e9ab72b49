#include "compiler/ir/graph.hpp"

#include <algorithm>
#include <numeric>

namespace migoi::compiler::ir {
namespace {

/// Tarjan's algorithm.
class ComponentFinder {
public:
    explicit ComponentFinder(const Graph& graph) : graph_(graph), lowest_(graph.size(), unseen) {}

    void search_from(std::uint32_t root) {
        if (lowest_[root] == unseen) enter(root);
        while (!path_.empty()) {
            Visit& visit = path_.back();
            if (visit.edge == graph_[visit.node].size()) {
                leave();
            } else if (const std::uint32_t next = graph_[visit.node][visit.edge]; lowest_[next] == unseen) {
                enter(next);
            } else {
                lowest_[visit.node] = std::min(lowest_[visit.node], lowest_[next]);
                ++visit.edge;
            }
        }
    }

    std::vector<std::vector<std::uint32_t>> components;

private:
    static constexpr std::size_t unseen = SIZE_MAX;
    static constexpr std::size_t finished = SIZE_MAX - 1;

    struct Visit {
        std::uint32_t node;
        std::size_t height;
        std::size_t edge;
    };

    void enter(std::uint32_t node) {
        lowest_[node] = open_.size();
        path_.push_back({node, open_.size(), 0});
        open_.push_back(node);
    }

    void leave() {
        const Visit visit = path_.back();
        path_.pop_back();
        if (lowest_[visit.node] != visit.height) return;
        components.emplace_back(open_.begin() + static_cast<std::ptrdiff_t>(visit.height), open_.end());
        for (const std::uint32_t node : components.back()) lowest_[node] = finished;
        open_.resize(visit.height);
    }

    const Graph& graph_;
    std::vector<std::size_t> lowest_;  ///< The lowest place in `open_` that each node is known to reach.
    std::vector<std::uint32_t> open_;
    std::vector<Visit> path_;
};

}  // namespace

std::vector<std::vector<std::uint32_t>> components_of(const Graph& graph, const std::vector<std::uint32_t>& roots) {
    ComponentFinder finder(graph);
    for (const std::uint32_t root : roots) finder.search_from(root);
    return std::move(finder.components);
}

std::vector<std::vector<std::uint32_t>> components_of(const Graph& graph) {
    std::vector<std::uint32_t> nodes(graph.size());
    std::iota(nodes.begin(), nodes.end(), 0U);
    return components_of(graph, nodes);
}

}  // namespace migoi::compiler::ir
