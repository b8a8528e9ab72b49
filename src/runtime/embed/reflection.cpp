#include "runtime/embed/linked.hpp"

namespace migoi::embed {
namespace {

std::vector<VariableInfo> reflect(const runtime::Program& program, std::span<const core::FieldInfo> fields) {
    std::vector<VariableInfo> variables;
    for (const core::FieldInfo& field : fields) {
        if (field.is_const) continue;
        const core::Type type = program.type(field.type);
        variables.push_back({field.name, type->name, std::nullopt, field.is_export, field.doc});
        if (field.initialiser == core::none) variables.back().default_value = value_of(program, type, field.initial);
    }
    return variables;
}

ModelInfo reflect(const runtime::Program& program, const core::ModelInfo& model) {
    ModelInfo info{model.name, model.base != core::none ? program.description().models[model.base].name : "", model.doc,
                   reflect(program, model.variables)};
    for (const core::TrackInfo& track : model.tracks)
        info.tracks.push_back(
            {track.name, track.initial_state != core::none ? model.states[track.initial_state].name : ""});
    for (const core::StateInfo& state : model.states)
        info.tracks[state.track].states.push_back({state.name, state.is_final, state.doc});
    for (const core::HandlerInfo& handler : model.handlers) {
        const std::string& event = program.description().types[handler.event].name;
        if (std::ranges::count(info.handled_events, event) == 0) info.handled_events.push_back(event);
    }
    return info;
}

TypeInfo reflect(const runtime::Program& program, core::Type type) {
    TypeInfo info{.name = type->name, .kind = kind_of(type), .is_event = type->is_event};
    if (type->element != core::none) info.element = type.element()->name;
    if (type->key != core::none) info.key = type.key()->name;
    if (info.kind == Kind::fixed_array) info.length = type->count;
    if (info.kind == Kind::structure || info.kind == Kind::tuple) info.fields = reflect(program, type->fields);
    if (info.kind == Kind::enumeration) {
        for (const core::FieldInfo& member : type->fields) info.members.push_back(member.name);
    }
    return info;
}

Reflection reflect(const runtime::Program& program) {
    const core::Description& description = program.description();
    Reflection all;
    for (const core::ModelInfo& model : description.models) all.models.push_back(reflect(program, model));
    for (std::uint32_t type = 0; type < description.types.size(); ++type) {
        if (kind_of(program.type(type)) != Kind::nothing) all.types.push_back(reflect(program, program.type(type)));
    }
    for (const core::FileInfo& file : description.files) {
        for (VariableInfo& variable : reflect(program, file.variables)) all.variables.push_back(std::move(variable));
    }
    for (const core::AssetUse& use : description.assets)
        all.assets.push_back(
            {static_cast<Asset>(core::id_of(use.path)), use.path, description.files[use.file].path, use.line});
    return all;
}

}  // namespace

const Reflection& Linked::reflection() const {
    // Not `std::call_once`, which on some systems hangs after an attempt that has thrown.
    const std::scoped_lock lock(reflecting_);
    if (!reflection_) reflection_ = reflect(*program);
    return *reflection_;
}

}  // namespace migoi::embed
