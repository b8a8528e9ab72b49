#include "runtime/live/variable_migrator.hpp"

#include <utility>

#include <migoi/detail/entities.hpp>

#include "runtime/entities.hpp"
#include "runtime/frames.hpp"

namespace migoi::runtime::live {
namespace {

using core::none;

bool are_equal(const core::Literal& left, const core::Literal& right) {
    return left.bits == right.bits && left.text == right.text && std::ranges::equal(left.parts, right.parts, are_equal);
}

/// A static variable's name begins with its model's, which may have changed.
std::vector<std::string> translated_names(const std::vector<SavedVariable>& saved, const ProgramNames& present) {
    std::vector<std::string> names;
    names.reserve(saved.size());
    for (const SavedVariable& variable : saved) {
        const std::size_t own = variable.name.rfind('.') + 1;
        names.push_back(present.translated(variable.name.substr(0, own)) + variable.name.substr(own));
    }
    return names;
}

}  // namespace

VariableMigrator::Plan VariableMigrator::make_plan(const std::vector<SavedVariable>& saved,
                                                   const std::vector<std::uint32_t>& places,
                                                   const std::vector<core::FieldInfo>& present,
                                                   const std::string& prefix) {
    Plan plan;
    plan.fates.reserve(saved.size());
    for (std::size_t i = 0; i < saved.size(); ++i) {
        const core::FieldInfo* variable = places[i] != none ? &present[places[i]] : nullptr;
        if (variable != nullptr && variable->is_const) plan.added.push_back(std::exchange(variable, nullptr));
        const bool default_changed = variable != nullptr && saved[i].has_default &&
                                     (variable->initialiser != none || !are_equal(saved[i].initial, variable->initial));
        plan.fates.push_back({prefix + saved[i].name, variable, default_changed});
    }
    for (const std::uint32_t place : unmatched(places, present.size())) plan.added.push_back(&present[place]);
    return plan;
}

void VariableMigrator::migrate_program() {
    const std::vector<SavedVariable>& saved = migration_.schema.variables;
    const std::vector<core::FieldInfo>& present = migration_.world.program->directory().variables;
    const bool has_renamings = migration_.world.program->directory().has_renamings;
    const std::vector<std::uint32_t> places = has_renamings
                                                  ? match_members(translated_names(saved, migration_.names), present)
                                                  : match_members(saved, present);
    program_plan_ = make_plan(saved, places, present, "");
    // A new world has the host's values in the built-in variables, and all that `migrate` fills must be zero.
    std::memset(migration_.world.memory.variables, 0, migration_.world.description.variables_size);
    migrate(saved, migration_.state.variables, program_plan_, migration_.world.memory.variables, {});
}

void VariableMigrator::migrate_instance(const SavedInstance& saved, Instance& instance) {
    const SavedModel& model = migration_.schema.models[saved.model];
    const auto [plan, is_new] = model_plans_.try_emplace(saved.model);
    if (is_new) {
        const std::vector<core::FieldInfo>& present =
            migration_.world.description.models[instance.migoi_model].variables;
        plan->second = make_plan(model.variables, match_members(model.variables, present), present, model.name + ".");
    }
    migrate(model.variables, saved.variables, plan->second, &instance, instance.migoi_handle);
}

void VariableMigrator::migrate(const std::vector<SavedVariable>& saved, const Values& encoded, const Plan& plan,
                               void* base, Entity owner) {
    Cursor in(encoded);
    for (std::size_t i = 0; i < saved.size(); ++i) {
        const Fate& fate = plan.fates[i];
        if (fate.variable == nullptr) {
            migration_.saved.skip(in, saved[i].type);
            migration_.notes.dropped(fate.name, "the variable is gone");
        } else if (!keep(in, saved[i], fate, base)) {
            give_default(*fate.variable, base, owner);
        }
    }
    for (const core::FieldInfo* variable : plan.added) give_default(*variable, base, owner);
}

bool VariableMigrator::keep(Cursor& in, const SavedVariable& saved, const Fate& fate, void* base) {
    if (Cursor after = in; fate.default_changed && migration_.saved.holds(after, saved.type, saved.initial)) {
        in = after;
        migration_.notes.updated(fate.name, "it held its old default, so it takes the new one");
        return false;
    }
    const core::Type type = migration_.world.program->type(fate.variable->type);
    if (values_.convert(in, saved.type, type, core::offset_by(base, fate.variable->offset), fate.name)) return true;
    migration_.notes.dropped(fate.name, values_.misfit(saved.type, type));
    return false;
}

void VariableMigrator::give_default(const core::FieldInfo& variable, void* base, Entity owner) {
    if (variable.initialiser == none) {
        core::construct(migration_.site(), migration_.world.program->type(variable.type), variable.initial,
                        core::offset_by(base, variable.offset));
    } else if (owner.is_null()) {
        program_initialisers_.insert(variable.initialiser);
    } else {
        instance_initialisers_.emplace_back(owner, variable.initialiser);
    }
}

void VariableMigrator::run_initialisers() {
    for (const std::uint32_t routine : migration_.world.description.initialisers) {
        if (program_initialisers_.contains(routine)) run(routine, nullptr);
    }
    for (const auto& [owner, routine] : instance_initialisers_) {
        if (detail::is_alive(migration_.world.memory, owner))
            run(routine, detail::instance_of(migration_.site(), owner));
    }
}

void VariableMigrator::run(std::uint32_t initialiser, Instance* instance) {
    World& world = migration_.world;
    // The final configuration has no code for a debug model.
    if (world.code[initialiser].entry == nullptr) return;
    world.refill_budget();
    Entity me = instance != nullptr ? lib::entity_of(*instance) : Entity{};
    void* values[] = {nullptr, &me};
    invoke(world, world.ground(), initialiser, instance, static_cast<void*>(values));
    free_dead_entities(world);
}

}  // namespace migoi::runtime::live
