#include "runtime/program.hpp"

#include <algorithm>
#include <stdexcept>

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

struct Program::Plans {
    explicit Plans(const core::Description& all) : names(all.names.size()) {
        frames.reserve(all.routines.size());
        for (const core::RoutineInfo& routine : all.routines) frames.push_back(plan_frame(all, routine));
        for (const core::ModelInfo& model : all.models) models.push_back(plan_model(all, model, frames));
        for (std::uint32_t name = 0; name < all.names.size(); ++name) names.put(key_of(all.names[name]), name);
    }

    /// Those of `earlier` if they fit, or else null.
    static std::shared_ptr<const Plans> kept(const Program& earlier, const core::Description& all,
                                             std::span<const std::uint32_t> changed) {
        const auto has_same_frame = [&](std::uint32_t routine) {
            return earlier.frame_plan(routine) == plan_frame(all, all.routines[routine]);
        };
        const bool fit = std::ranges::all_of(changed, has_same_frame) && earlier.description().names == all.names;
        return fit ? earlier.plans_ : nullptr;
    }

    std::vector<FramePlan> frames;
    std::vector<ModelPlan> models;
    FlatTable<std::uint32_t> names;
};

Program::Program(std::shared_ptr<const core::Description> description, Backend backend)
    : Program(std::move(description), std::move(backend), nullptr, nullptr) {}

// NOLINTNEXTLINE(performance-unnecessary-value-param): another argument still reads it
Program::Program(std::shared_ptr<const core::Description> description, Backend backend, const Program& earlier,
                 std::span<const std::uint32_t> changed)
    : Program(std::shared_ptr(description), std::move(backend), earlier.directory_,
              Plans::kept(earlier, *description, changed)) {}

/// Makes the tables that it is not given.
Program::Program(std::shared_ptr<const core::Description>&& description, Backend&& backend,
                 std::shared_ptr<const Directory> directory, std::shared_ptr<const Plans> plans)
    : description_(std::move(description)),
      backend_(std::move(backend)),
      plans_(plans != nullptr ? std::move(plans) : std::make_shared<const Plans>(*description_)),
      directory_(directory != nullptr ? std::move(directory) : std::make_shared<const Directory>(*description_)) {
    frame_plans_ = plans_->frames.data();
    model_plans_ = plans_->models.data();
    if (backend_.has_native_code()) routines_by_tag_ = index_by_tag(description_->routines);
}

core::Type Program::type(Id name) const {
    const std::uint32_t* found = directory_->types.find(static_cast<std::uint64_t>(name));
    if (found == nullptr) throw std::out_of_range("the program has no such type");
    return type(*found);
}

std::uint32_t Program::find_type(std::string_view name) const {
    const std::uint32_t* found = directory_->types.find(key_of(name));
    return found != nullptr && description_->types[*found].name == name ? *found : core::none;
}

std::uint32_t Program::find_model(std::string_view name) const {
    const std::uint32_t* found = directory_->models.find(key_of(name));
    return found != nullptr && description_->models[*found].name == name ? *found : core::none;
}

std::uint32_t Program::find_task(std::string_view key) const {
    const std::uint32_t* found = directory_->tasks.find(key_of(key));
    return found != nullptr && description_->routines[*found].key == key ? *found : core::none;
}

const std::string* Program::name_of(Id id) const {
    const std::uint32_t* found = plans_->names.find(static_cast<std::uint64_t>(id));
    return found != nullptr ? &description_->names[*found] : nullptr;
}

Place Program::locate(std::uint64_t site) const {
    if (site % 2 == 0) {
        for (const InterpretedCode::Pointer& code : backend_.interpreted) {
            if (const std::optional<Place> place = code->locate(site, *description_)) return *place;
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
