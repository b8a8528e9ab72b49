// Finds a script function by its name and its C++ signature.
#include "runtime/embed/linked.hpp"

namespace migoi::embed {
namespace {

/// Those that `name` may mean, a derived model's first.
std::vector<std::uint32_t> routines_named(const core::Description& description, std::uint32_t model,
                                          std::string_view name) {
    std::vector<std::uint32_t> found;
    const std::string prefix =
        (model != core::none ? description.models[model].name + "." : "") + std::string(name) + "(";
    for (std::uint32_t index = 0; index < description.routines.size(); ++index) {
        const core::RoutineInfo& routine = description.routines[index];
        if (routine.key.starts_with(prefix) && routine.key.ends_with(')') && !routine.is_private)
            found.push_back(index);
    }
    if (model != core::none && description.models[model].base != core::none) {
        for (const std::uint32_t inherited : routines_named(description, description.models[model].base, name))
            found.push_back(inherited);
    }
    return found;
}

void plan_calls(Resolved& resolved, const core::Description& description, std::uint32_t index) {
    resolved.is_direct = true;
    for (std::size_t i = 0; i < resolved.values.size(); ++i) {
        const Passing& value = resolved.values[i];
        const bool is_entity = value.is_plain_entity();
        resolved.is_direct =
            resolved.is_direct && (value.conversion->is_verbatim || is_entity) && value.is_written == (i == 0);
        if (is_entity && i != 0) resolved.entities |= std::uint64_t{1} << i;
    }
    const core::RoutineInfo& routine = description.routines[index];
    resolved.routine = index;
    resolved.is_plain = routine.kind == core::RoutineKind::function && resolved.is_direct && resolved.entities == 0;
    resolved.takes_me = routine.takes_me;
    resolved.has_self = routine.has_self;
    resolved.family_size = routine.has_self ? description.models[resolved.model].family_size : 0;
    resolved.override_slot = routine.override_slot;
}

}  // namespace

Result<std::shared_ptr<const Resolved>> resolve(const std::shared_ptr<const Linked>& linked, std::string_view name,
                                                detail::Signature signature) {
    const core::Description& description = linked->description;
    const std::size_t dot = name.find('.');
    auto resolved = std::make_shared<Resolved>(
        Resolved{std::string(name), signature, linked, {linked->registry, *linked->program}});
    const std::string quoted = "`" + resolved->name + "`";
    if (dot != std::string_view::npos) resolved->model = linked->find_model(name.substr(0, dot));
    if (dot != std::string_view::npos && resolved->model == core::none)
        return Error{"there is no model `" + std::string(name.substr(0, dot)) + "`"};

    std::string others;
    for (const std::uint32_t index : routines_named(description, resolved->model, name.substr(dot + 1))) {
        const core::RoutineInfo& routine = description.routines[index];
        resolved->values = match_signature(resolved->conversions, signature, routine.result, own_parameters(routine));
        others += "\n  scripts: " + description.types[routine.result].name + " " + routine.key;
        if (resolved->values.empty()) continue;
        if (linked->program->backend().code[index].entry == nullptr)
            return Error{"the final configuration leaves out " + quoted};
        const auto dangles = [](const Passing& value) { return value.is_written && value.conversion->borrows(); };
        if (std::ranges::any_of(resolved->values, dangles))
            return Error{"a view of what " + quoted +
                         " gives would outlive it; take a `std::string` or a `std::vector`"};
        plan_calls(*resolved, description, index);
        return std::shared_ptr<const Resolved>(resolved);
    }
    if (others.empty()) return Error{"the scripts have no public function or task " + quoted};
    return Error{"the scripts and the game disagree about " + quoted + others +
                 "\n  game:    " + linked->registry.text_of(name, signature)};
}

}  // namespace migoi::embed
