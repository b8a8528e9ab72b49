#include "compiler/cpp/script_blocks.hpp"

#include <algorithm>

namespace migoi::compiler::cpp {

ScriptBlocks::ScriptBlocks(const ir::Routine& routine) : outer_(routine.braces.size()) {
    for (const auto [open, close] : routine.braces) by_open_.push_back({routine.line + open, routine.line + close});
    by_close_ = by_open_;
    std::ranges::stable_sort(by_open_, {}, &ir::Braces::open);
    std::ranges::sort(by_close_, {}, &ir::Braces::close);
    for (std::size_t at = by_close_.size(); at-- > 0;) {
        std::size_t next = at + 1;
        while (next < by_close_.size() && by_close_[next].open >= by_close_[at].open) next = outer_[next];
        outer_[at] = next;
    }
}

std::uint32_t ScriptBlocks::end_of_opened(std::uint32_t first, std::uint32_t last) const {
    auto block = std::ranges::lower_bound(by_open_, first, {}, &ir::Braces::open);
    for (; block != by_open_.end() && block->open <= last; ++block) {
        if (last <= block->close) return block->close;
    }
    return last;
}

std::uint32_t ScriptBlocks::end_of_enclosing(std::uint32_t first, std::uint32_t last) const {
    const auto earliest = std::ranges::lower_bound(by_close_, last, {}, &ir::Braces::close);
    auto at = static_cast<std::size_t>(earliest - by_close_.begin());
    while (at < by_close_.size() && by_close_[at].open > first) at = outer_[at];
    return at < by_close_.size() ? by_close_[at].close : last;
}

}  // namespace migoi::compiler::cpp
