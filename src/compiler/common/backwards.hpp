#pragma once

namespace migoi::compiler {

/// Stands in for `std::views::reverse`, which clang 14 cannot compile with libstdc++.
template <class Container>
auto backwards(const Container& container) {
    struct Range {
        const Container& all;

        [[nodiscard]] auto begin() const { return all.rbegin(); }
        [[nodiscard]] auto end() const { return all.rend(); }
    };
    return Range{container};
}

}  // namespace migoi::compiler
