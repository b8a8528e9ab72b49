#include "runtime/event_table.hpp"

namespace migoi::runtime {

EventTable::EventTable(const EventLayout& layout, const std::vector<Code>& code)
    : rows_(layout.rows), handlers_(1), models_(layout.models) {
    cells_.reserve(layout.cells.size());
    for (const EventLayout::Cell& cell : layout.cells) {
        EventPlan& plan = cells_.emplace_back(EventPlan{.event = cell.event, .in_states = cell.in_states});
        std::uint32_t next = cell.first;
        while (next != cell.end && plan.first.entry == nullptr) plan.first = code[layout.handlers[next++]];
        if (next == cell.end) continue;
        plan.rest = static_cast<std::uint32_t>(handlers_.size());
        while (next != cell.end) handlers_.push_back(code[layout.handlers[next++]]);
        handlers_.emplace_back();
    }
}

}  // namespace migoi::runtime
