#include "runtime/program.hpp"

#include <unordered_set>

#include "runtime/interpreted.hpp"

namespace migoi::runtime {

Program::Program(std::shared_ptr<const core::Description> description, Backend backend)
    : description_(std::move(description)), backend_(std::move(backend)), handlers_(description_->types.size()) {
    const core::Description& all = *description_;
    for (std::uint32_t model = 0; model < all.models.size(); ++model) plans_.push_back(make_plan(model));
    for (std::uint32_t type = 0; type < all.types.size(); ++type)
        types_by_id_[core::id_of(all.types[type].name)] = type;
    for (const std::string& name : all.names) names_[core::id_of(name)] = &name;
    for (std::uint32_t routine = 0; routine < all.routines.size(); ++routine) {
        routines_by_tag_[detail::routine_tag(core::id_of(all.routines[routine].key))] = routine;
    }
}

ModelPlan Program::make_plan(std::uint32_t model) {
    const core::ModelInfo& info = description_->models[model];
    std::unordered_map<std::uint64_t, EventPlan> events;
    std::unordered_map<std::uint64_t, std::uint16_t> states;
    std::unordered_set<std::uint32_t> overridden;
    for (const core::HandlerInfo& handler : info.handlers) {
        if (!overridden.contains(handler.event)) events[handler.event + 1].routines.push_back(handler.routine);
        if (handler.is_last) overridden.insert(handler.event);
    }
    for (const core::StateInfo& state : info.states) {
        states.emplace(static_cast<std::uint64_t>(core::id_of(state.name)), states.size());
        for (const core::HandlerInfo& handler : state.handlers) events[handler.event + 1].in_states = true;
    }
    for (const auto& [key, plan] : events) handlers_[key - 1].push_back(model);
    return {FlatTable<EventPlan>(events), FlatTable<std::uint16_t>(states)};
}

const std::string* Program::name_of(Id id) const {
    const auto found = names_.find(id);
    return found != names_.end() ? found->second : nullptr;
}

Place Program::locate(std::uint64_t site) const {
    if (site % 2 == 0) {
        for (const InterpretedCode::Pointer& code : backend_.interpreted) {
            if (const std::optional<Place> place = code->locate(site)) return *place;
        }
        return {};
    }
    const auto found = routines_by_tag_.find(site >> detail::site_line_bits);
    if (found == routines_by_tag_.end()) return {};
    const auto biased_line = static_cast<std::int64_t>(site % (1U << detail::site_line_bits) / 2);
    const std::int64_t line = description_->routines[found->second].line + biased_line - detail::site_line_bias;
    return {found->second, static_cast<std::uint32_t>(line)};
}

}  // namespace migoi::runtime
