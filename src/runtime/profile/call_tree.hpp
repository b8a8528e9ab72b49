// The call stacks that have been seen, with the time spent at the top of each.
#pragma once
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "core/description.hpp"

namespace migoi::profiling {

using core::none;

class CallTree {
public:
    static constexpr std::uint32_t root = 0;
    static constexpr std::uint32_t most_depth = 128;
    static constexpr std::size_t most_nodes = 50'000;

    struct Node {
        std::uint32_t zone = none;
        std::uint32_t parent = none;  ///< It comes before its children.
        std::uint32_t depth = 0;
        std::int64_t own = 0;
    };

    /// Gives `none` for a stack that there is no room for.
    std::uint32_t child(std::uint32_t parent, std::uint32_t zone) {
        const bool is_as_last_time = zone < latest_.size() && nodes_[latest_[zone]].parent == parent;
        return is_as_last_time ? latest_[zone] : find_or_add(parent, zone);
    }
    void add_time(std::uint32_t node, std::int64_t time) { nodes_[node].own += time; }

    [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
    [[nodiscard]] bool is_cut() const { return is_cut_; }

private:
    std::uint32_t find_or_add(std::uint32_t parent, std::uint32_t zone);

    std::vector<Node> nodes_{Node{}};
    std::unordered_map<std::uint64_t, std::uint32_t> children_;  ///< By the parent and the zone.
    std::vector<std::uint32_t> latest_;                          ///< Each zone's node.
    bool is_cut_ = false;
};

}  // namespace migoi::profiling
