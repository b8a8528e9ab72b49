#include "runtime/event_layout.hpp"

#include <algorithm>

namespace migoi::runtime {
namespace {

using core::none;

std::vector<std::vector<std::uint32_t>> models_by_event(const core::Description& description) {
    std::vector<std::vector<std::uint32_t>> all(description.types.size());
    for (std::uint32_t model = 0; model < description.models.size(); ++model) {
        const auto add = [&](const std::vector<core::HandlerInfo>& handlers) {
            for (const core::HandlerInfo& handler : handlers) {
                std::vector<std::uint32_t>& models = all[handler.event];
                if (models.empty() || models.back() != model) models.push_back(model);
            }
        };
        add(description.models[model].handlers);
        for (const core::StateInfo& state : description.models[model].states) add(state.handlers);
    }
    return all;
}

EventLayout::Cell make_cell(const core::ModelInfo& model, std::uint32_t event, std::vector<std::uint32_t>& handlers) {
    EventLayout::Cell cell{.event = event, .first = static_cast<std::uint32_t>(handlers.size())};
    for (const core::HandlerInfo& handler : model.handlers) {
        if (handler.event != event) continue;
        handlers.push_back(handler.routine);
        if (handler.is_last) break;
    }
    cell.end = static_cast<std::uint32_t>(handlers.size());
    cell.in_states = std::ranges::any_of(model.states, [&](const core::StateInfo& state) {
        return std::ranges::count(state.handlers, event, &core::HandlerInfo::event) != 0;
    });
    return cell;
}

}  // namespace

EventLayout::EventLayout(const core::Description& description) : models(models_by_event(description)) {
    std::uint32_t row = 0;
    const auto is_taken = [&](std::uint32_t model) {
        return row + model < cells.size() && cells[row + model].event != none;
    };
    for (std::uint32_t event = 0; event < models.size(); ++event) {
        while (std::ranges::any_of(models[event], is_taken)) ++row;
        rows.push_back(row);
        cells.resize(row + description.models.size());
        for (const std::uint32_t model : models[event])
            cells[row + model] = make_cell(description.models[model], event, handlers);
    }
}

}  // namespace migoi::runtime
