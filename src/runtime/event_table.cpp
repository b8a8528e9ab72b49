#include "runtime/event_table.hpp"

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

}  // namespace

EventTable::EventTable(const core::Description& description, const std::vector<Code>& code)
    : models_(models_by_event(description)) {
    std::uint32_t row = 0;
    const auto is_taken = [&](std::uint32_t model) {
        return row + model < cells_.size() && cells_[row + model].event != none;
    };
    for (std::uint32_t event = 0; event < models_.size(); ++event) {
        while (std::ranges::any_of(models_[event], is_taken)) ++row;
        rows_.push_back(row);
        cells_.resize(row + description.models.size());
        for (const std::uint32_t model : models_[event])
            cells_[row + model] = make_plan(description.models[model], event, code);
    }
}

EventPlan EventTable::make_plan(const core::ModelInfo& model, std::uint32_t event, const std::vector<Code>& code) {
    EventPlan plan{.rest = static_cast<std::uint32_t>(handlers_.size()), .event = event};
    for (const core::HandlerInfo& handler : model.handlers) {
        if (handler.event != event) continue;
        (plan.first.entry == nullptr ? plan.first : handlers_.emplace_back()) = code[handler.routine];
        if (handler.is_last) break;
    }
    handlers_.emplace_back();
    plan.in_states = std::ranges::any_of(model.states, [&](const core::StateInfo& state) {
        return std::ranges::count(state.handlers, event, &core::HandlerInfo::event) != 0;
    });
    return plan;
}

}  // namespace migoi::runtime
