#pragma once
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace migoi::compiler::ir {

using Nodes = std::span<const std::uint32_t>;

struct Edge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
};

/// For each node, the nodes that it depends on.
class Graph {
public:
    /// The edges of a node keep their order.
    Graph(std::size_t nodes, std::span<const Edge> edges);

    [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
    Nodes operator[](std::uint32_t node) const {
        return Nodes(targets_).subspan(starts_[node], starts_[node + 1] - starts_[node]);
    }

private:
    std::vector<std::uint32_t> starts_;  ///< In `targets_`, for each node and for the end.
    std::vector<std::uint32_t> targets_;
};

/// The nodes that a search has reached.
class Reach {
public:
    explicit Reach(std::size_t nodes) : has_(nodes) {}

    void add(std::uint32_t node) {
        if (!has_[node]) nodes_.push_back(node);
        has_[node] = true;
    }

    /// Also visits the nodes that `visit` adds.
    template <class Visit>
    void visit_all(const Visit& visit) {
        for (std::size_t next = 0; next != nodes_.size();) visit(std::uint32_t{nodes_[next++]});
    }

    [[nodiscard]] std::vector<std::uint32_t> in_order() const;

private:
    std::vector<bool> has_;
    std::vector<std::uint32_t> nodes_;
};

/// Visits the strongly connected components that `roots` reach, each after those it depends on. Nothing recurses, since
/// a chain of calls can be as long as the program.
void for_each_component(const Graph& graph, Nodes roots, const std::function<void(Nodes)>& visit);

/// The same for every node.
void for_each_component(const Graph& graph, const std::function<void(Nodes)>& visit);

}  // namespace migoi::compiler::ir
