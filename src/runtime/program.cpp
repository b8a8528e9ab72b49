#include "runtime/program.hpp"

#include <algorithm>
#include <stdexcept>

#include "runtime/interpreted.hpp"
#include "runtime/memory.hpp"

namespace migoi::runtime {
namespace {

std::uint64_t key_of(std::string_view name) { return static_cast<std::uint64_t>(core::id_of(name)); }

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
    FlatTable<StateTarget> targets(model.states.size());
    std::vector<StatePlan> states;
    states.reserve(model.states.size());
    for (const core::StateInfo& state : model.states) {
        const StateTarget target{static_cast<std::uint32_t>(model.size + state.track * sizeof(Track)),
                                 static_cast<std::uint16_t>(states.size()), state.is_final};
        targets.put(key_of(state.name), target);
        states.push_back(plan_state(state, frames));
    }
    return {std::move(targets), std::move(states), model.size, any_is_managed(description, model.variables)};
}

FlatTable<std::uint32_t> index_by_tag(const std::vector<core::RoutineInfo>& routines) {
    FlatTable<std::uint32_t> table(routines.size());
    for (std::uint32_t routine = 0; routine < routines.size(); ++routine)
        table.put(detail::routine_tag(core::id_of(routines[routine].key)) + 1, routine);
    return table;
}

}  // namespace

bool Backend::has_native_code() const {
    for (std::size_t routine = 0; routine < code.size(); ++routine) {
        if (origin(routine).is_native) return true;
    }
    return false;
}

Program::Program(std::shared_ptr<const core::Description> description, Backend backend)
    : description_(std::move(description)),
      backend_(std::move(backend)),
      types_by_id_(description_->types.size()),
      names_(description_->names.size()) {
    const core::Description& all = *description_;
    frame_plans_.reserve(all.routines.size());
    for (const core::RoutineInfo& routine : all.routines) frame_plans_.push_back(plan_frame(all, routine));
    for (const core::ModelInfo& model : all.models) plans_.push_back(plan_model(all, model, frame_plans_));
    for (std::uint32_t type = 0; type < all.types.size(); ++type) types_by_id_.put(key_of(all.types[type].name), type);
    for (const std::string& name : all.names) names_.put(key_of(name), &name);
    if (backend_.has_native_code()) routines_by_tag_ = index_by_tag(all.routines);
}

core::Type Program::type(Id name) const {
    const std::uint32_t* found = types_by_id_.find(static_cast<std::uint64_t>(name));
    if (found == nullptr) throw std::out_of_range("the program has no such type");
    return type(*found);
}

const std::string* Program::name_of(Id id) const {
    const std::string* const* found = names_.find(static_cast<std::uint64_t>(id));
    return found != nullptr ? *found : nullptr;
}

Place Program::locate(std::uint64_t site) const {
    if (site % 2 == 0) {
        for (const InterpretedCode::Pointer& code : backend_.interpreted) {
            if (const std::optional<Place> place = code->locate(site)) return *place;
        }
        return {};
    }
    const std::uint32_t* found = routines_by_tag_.find((site >> detail::site_line_bits) + 1);
    if (found == nullptr) return {};
    const auto biased_line = static_cast<std::int64_t>(site % (1U << detail::site_line_bits) / 2);
    const std::int64_t line = description_->routines[*found].line + biased_line - detail::site_line_bias;
    return {*found, static_cast<std::uint32_t>(line)};
}

}  // namespace migoi::runtime
