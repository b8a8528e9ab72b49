#include "runtime/profile/call_tree.hpp"

namespace migoi::profiling {

std::uint32_t CallTree::find_or_add(std::uint32_t parent, std::uint32_t zone) {
    if (zone >= latest_.size()) latest_.resize(zone + 1, root);
    const std::uint64_t key = std::uint64_t{parent} << 32 | zone;
    if (const auto found = children_.find(key); found != children_.end()) return latest_[zone] = found->second;
    if (nodes_.size() == most_nodes || nodes_[parent].depth == most_depth) {
        is_cut_ = true;
        return none;
    }
    nodes_.push_back({zone, parent, nodes_[parent].depth + 1});
    return latest_[zone] = children_[key] = static_cast<std::uint32_t>(nodes_.size() - 1);
}

}  // namespace migoi::profiling
