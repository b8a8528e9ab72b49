#include "compiler/ir/graph.hpp"

#include <algorithm>
#include <numeric>

#include "compiler/common/backwards.hpp"

namespace migoi::compiler::ir {
namespace {

/// Tarjan's algorithm.
class ComponentFinder {
public:
    ComponentFinder(const Graph& graph, const std::function<void(Nodes)>& on_component)
        : graph_(graph), on_component_(on_component), lowest_(graph.size(), unseen) {}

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
        const Nodes component = Nodes(open_).subspan(visit.height);
        for (const std::uint32_t node : component) lowest_[node] = finished;
        on_component_(component);
        open_.resize(visit.height);
    }

    const Graph& graph_;
    const std::function<void(Nodes)>& on_component_;
    std::vector<std::size_t> lowest_;  ///< The lowest place in `open_` that each node is known to reach.
    std::vector<std::uint32_t> open_;
    std::vector<Visit> path_;
};

}  // namespace

Graph::Graph(std::size_t nodes, std::span<const Edge> edges) : starts_(nodes + 1), targets_(edges.size()) {
    for (const Edge& edge : edges) ++starts_[edge.from];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const Edge& edge : backwards(edges)) targets_[--starts_[edge.from]] = edge.to;
}

std::vector<std::uint32_t> Reach::in_order() const {
    std::vector<std::uint32_t> sorted = nodes_;
    std::ranges::sort(sorted);
    return sorted;
}

void for_each_component(const Graph& graph, Nodes roots, const std::function<void(Nodes)>& visit) {
    ComponentFinder finder(graph, visit);
    for (const std::uint32_t root : roots) finder.search_from(root);
}

void for_each_component(const Graph& graph, const std::function<void(Nodes)>& visit) {
    ComponentFinder finder(graph, visit);
    for (std::uint32_t node = 0; node < graph.size(); ++node) finder.search_from(node);
}

}  // namespace migoi::compiler::ir
