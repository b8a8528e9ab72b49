#include "runtime/live/schema_builder.hpp"

#include <migoi/detail/entities.hpp>

#include "runtime/live/records.hpp"
#include "runtime/steering_block.hpp"

namespace migoi::runtime::live {
namespace {

using core::TypeKind;

SavedField saved(const core::FieldInfo& field, Uses& uses) {
    return {field.name, uses.types(uses.program.type(field.type))};
}

std::vector<SavedVariable> saved(const std::vector<core::FieldInfo>& all, Uses& uses) {
    std::vector<SavedVariable> variables;
    variables.reserve(all.size());
    for (const core::FieldInfo& variable : all) {
        if (!variable.is_const)
            variables.push_back({saved(variable, uses), variable.initialiser == core::none, variable.initial});
    }
    return variables;
}

SavedType saved(core::Type source, Uses& uses) {
    SavedType type{source->name, source->kind < TypeKind::instance ? source->kind : TypeKind::nothing};
    if (source->element != core::none) type.element = uses.types(source.element());
    if (source->key != core::none) type.key = uses.types(source.key());
    if (source->kind == TypeKind::fixed_array || source->kind == TypeKind::bit_array) type.count = source->count;
    for (const core::FieldInfo& field : source->fields) {
        if (source->kind == TypeKind::enumeration) {
            type.members.push_back({field.name, static_cast<std::int32_t>(field.offset)});
        } else {
            type.fields.push_back({field.name, uses.types(source.of(field))});
        }
    }
    return type;
}

SavedModel saved(const core::ModelInfo& info, Uses& uses) {
    SavedModel model{info.name, saved(info.variables, uses)};
    for (const core::StateInfo& state : info.states) model.states.push_back(state.name);
    for (const core::TrackInfo& track : info.tracks) {
        model.tracks.push_back(track.name);
        model.initial_states.push_back(track.initial_state != core::none ? track.initial_state + 1 : 0);
    }
    return model;
}

SavedRoutine saved(const core::RoutineInfo& info, Uses& uses) {
    SavedRoutine routine{info.key};
    for (std::uint32_t slot = 0; slot < info.parameter_slots; ++slot)
        routine.parameters.push_back(saved(info.slots[slot], uses));
    for (const core::ResumeInfo& point : info.resume_points) {
        SavedWait wait{point.kind, point.line, point.label, point.callee, point.nesting, text_id(point)};
        wait.branches = static_cast<std::uint32_t>(point.branches.size());
        for (const std::uint32_t slot : point.live_slots) {
            wait.locals.push_back(saved(info.slots[slot], uses));
            if (slot == point.result) wait.result = static_cast<OneBased>(wait.locals.size());
        }
        routine.waits.push_back(std::move(wait));
    }
    return routine;
}

}  // namespace

Schema make_schema(Uses& uses, const std::vector<core::FieldInfo>& body) {
    const Program& program = uses.program;
    const core::Description& description = program.description();
    Schema schema;
    schema.variables = saved(program.directory().variables, uses);
    for (const core::FieldInfo& property : body) schema.body.push_back(saved(property, uses));
    for (const std::uint32_t model : uses.models.indices())
        schema.models.push_back(saved(description.models[model], uses));
    for (const std::uint32_t routine : uses.routines.indices())
        schema.routines.push_back(saved(description.routines[routine], uses));
    while (schema.types.size() < uses.types.types().size())
        schema.types.push_back(saved(uses.types.types()[schema.types.size()], uses));
    for (const Id id : uses.names) {
        if (const std::string* name = program.name_of(id)) schema.names.push_back(*name);
    }
    return schema;
}

std::vector<core::FieldInfo> body_properties(const Program& program, bool with_steering) {
#define MIGOI_PROPERTY(name, Type, script_type) {#name, program.type(core::id_of(script_type)).index()},
    if (!with_steering) return {MIGOI_BODY_PROPERTIES(MIGOI_PROPERTY)};
    return {MIGOI_BODY_PROPERTIES(MIGOI_PROPERTY) MIGOI_STEERING_PROPERTIES(MIGOI_PROPERTY)};
#undef MIGOI_PROPERTY
}

std::uint64_t edition_of(const core::Description& description) {
    std::uint64_t sum = 0;
    for (const core::FileInfo& file : description.files) sum += file.text_hash;
    return sum;
}

}  // namespace migoi::runtime::live
