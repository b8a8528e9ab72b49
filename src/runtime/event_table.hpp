// The code that an event runs in each model.
#pragma once
#include <span>

#include "runtime/program.hpp"

namespace migoi::runtime {

/// Who in a model handles one event. The model's own handlers go up to one that overrides.
struct EventPlan {
    Code first;              ///< Without an entry if only states handle it.
    std::uint32_t rest = 0;  ///< For `EventTable::handlers`.
    std::uint32_t event = core::none;
    bool in_states = false;
};

/// Finds the plan for an event and a model without a search.
class EventTable {
public:
    EventTable() = default;
    /// The layout must outlive it. `code` has each routine's.
    EventTable(const EventLayout& layout, const std::vector<Code>& code);

    /// The model has no handler for the event if the plan is another event's.
    [[nodiscard]] const EventPlan& cell(std::uint32_t event, std::uint32_t model) const {
        return cells_[std::size_t{rows_[event]} + model];
    }
    /// One without an entry ends them.
    [[nodiscard]] const Code* handlers(std::uint32_t from) const { return &handlers_[from]; }
    [[nodiscard]] const std::vector<std::uint32_t>& models_handling(std::uint32_t event) const {
        return models_[event];
    }

private:
    std::vector<std::uint32_t> rows_;
    std::vector<EventPlan> cells_;
    std::vector<Code> handlers_;
    std::span<const std::vector<std::uint32_t>> models_;
};

}  // namespace migoi::runtime
