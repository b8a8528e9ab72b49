#pragma once
#include <cstdint>
#include <vector>

namespace migoi::compiler::ir {

/// For each node, the nodes that it depends on.
using Graph = std::vector<std::vector<std::uint32_t>>;

/// The strongly connected components that `roots` reach, each after those it depends on. Nothing recurses, since a
/// chain of calls can be as long as the program.
std::vector<std::vector<std::uint32_t>> components_of(const Graph& graph, const std::vector<std::uint32_t>& roots);

/// The same for every node.
std::vector<std::vector<std::uint32_t>> components_of(const Graph& graph);

}  // namespace migoi::compiler::ir
