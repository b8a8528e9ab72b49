// Walks the entities that have some components.
#pragma once
#include <migoi/detail/store.hpp>

namespace migoi::embed {
class Session;
}

namespace migoi::detail {

/// Keeps every row in its place while it lives.
class Query {
public:
    explicit Query(embed::Session& session);
    Query(const Query&) = delete;
    Query& operator=(const Query&) = delete;
    ~Query();

    /// Whether the page has no holes, and the same entities in both stores.
    [[nodiscard]] bool is_in_step(const Store& first, const Store& second, std::uint32_t page) const {
        const bool is_known = page * Store::rows_per_page < second.count && first.rosters[page] != 0 &&
                              first.rosters[page] == second.rosters[page];
        return is_known || compare(first, second, page);
    }
    /// Only in a world that has a store.
    [[nodiscard]] const Removals& removals() const;

private:
    [[nodiscard]] bool compare(const Store& first, const Store& second, std::uint32_t page) const;

    embed::Session& session_;
};

template <class Visit, class... Components>
void visit_if_all(Visit& visit, Entity entity, Components*... components) {
    if (((components != nullptr) && ...)) visit(entity, *components...);
}

template <class First, class... Rest, class Visit, class... Stores>
inline void visit_row(Visit& visit, std::uint32_t row, const Store* first, Stores... rest) {
    const Entity entity = first->entities[row];
    if (entity.is_null() || ((rest->row_of(entity.slot) == UINT32_MAX) || ...)) return;
    visit(entity, *first->at<First>(row), *rest->template at<Rest>(rest->row_of(entity.slot))...);
}

/// A loop over plain arrays, which ends early if a visit removes anything. Gives how many it has visited.
template <class Visit, class... Components>
inline std::uint32_t visit_in_step(Visit& visit, const Removals& removals, const Store* first, std::size_t row,
                                   std::size_t count, Components*... components) {
    const Removals before = removals;
    std::size_t i = 0;
    for (; i < count && removals == before; ++i) visit(Entity(first->entities[row + i]), components[i]...);
    return static_cast<std::uint32_t>(i);
}

/// A null store is that of a component which no entity has had.
template <class First, class... Rest, class Visit, class... Stores>
inline void each_in(embed::Session& session, Visit& visit, const Store* first, Stores... rest) {
    if (first == nullptr || ((rest == nullptr) || ...)) return;
    const Query query(session);
    const Removals& removals = query.removals();
    for (std::uint32_t row = 0, end = first->count; row < end;) {
        const std::uint32_t page = row / Store::rows_per_page;
        const std::uint32_t page_end = end - row < Store::rows_per_page ? end : row + Store::rows_per_page;
        if ((query.is_in_step(*first, *rest, page) && ...) && query.is_in_step(*first, *first, page)) {
            row += visit_in_step(visit, removals, first, row, page_end - row, first->at<First>(row),
                                 rest->template at<Rest>(row)...);
        }
        for (; row < page_end; ++row) visit_row<First, Rest...>(visit, row, first, rest...);
    }
}

}  // namespace migoi::detail
