#include "runtime/program.hpp"

#include <algorithm>

#include "runtime/interpreted.hpp"
#include "runtime/memory.hpp"

namespace migoi::runtime {
namespace {

bool any_is_managed(const core::Description& description, const std::vector<core::FieldInfo>& fields) {
    return std::ranges::any_of(fields, [&](const auto& field) { return description.types[field.type].is_managed; });
}

FramePlan plan_frame(const core::Description& description, const core::RoutineInfo& routine) {
    return {routine.frame_size, any_is_managed(description, routine.slots), routine.kind == core::RoutineKind::branch};
}

StatePlan plan_state(const core::StateInfo& state, const std::vector<FramePlan>& frames) {
    if (state.body == core::none) return {};
    const FramePlan& frame = frames[state.body];
    return {state.body, static_cast<std::uint32_t>(core::round_up(frame.size, detail::size_class_step)),
            state.exit == core::none && !frame.is_managed};
}

ModelPlan plan_model(const core::Description& description, const core::ModelInfo& model,
                     const std::vector<FramePlan>& frames) {
    std::unordered_map<std::uint64_t, StateTarget> targets;
    std::vector<StatePlan> states;
    for (const core::StateInfo& state : model.states) {
        const StateTarget target{static_cast<std::uint32_t>(model.size + state.track * sizeof(Track)),
                                 static_cast<std::uint16_t>(states.size()), state.is_final};
        targets.emplace(static_cast<std::uint64_t>(core::id_of(state.name)), target);
        states.push_back(plan_state(state, frames));
    }
    return {FlatTable<StateTarget>(targets), std::move(states), model.size,
            any_is_managed(description, model.variables)};
}

}  // namespace

Program::Program(std::shared_ptr<const core::Description> description, Backend backend)
    : description_(std::move(description)), backend_(std::move(backend)) {
    const core::Description& all = *description_;
    frame_plans_.reserve(all.routines.size());
    for (const core::RoutineInfo& routine : all.routines) frame_plans_.push_back(plan_frame(all, routine));
    for (const core::ModelInfo& model : all.models) plans_.push_back(plan_model(all, model, frame_plans_));
    for (std::uint32_t type = 0; type < all.types.size(); ++type)
        types_by_id_[core::id_of(all.types[type].name)] = type;
    for (const std::string& name : all.names) names_[core::id_of(name)] = &name;
    for (std::uint32_t routine = 0; routine < all.routines.size(); ++routine) {
        routines_by_tag_[detail::routine_tag(core::id_of(all.routines[routine].key))] = routine;
    }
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
