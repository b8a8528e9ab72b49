#include <algorithm>

#include "compiler/ir/hand_written.hpp"
#include "compiler/ir/passes.hpp"
#include "core/references.hpp"

namespace migoi::compiler::ir {
namespace {

using core::none;

std::uint32_t index_of(const Type* type) { return type != nullptr ? type->index : none; }
std::uint32_t index_of(const Routine* routine) { return routine != nullptr ? routine->index : none; }
std::uint32_t index_of(const Local* local) { return local != nullptr ? local->slot : none; }

template <class Node>
std::vector<std::uint32_t> indices_of(const std::vector<Node*>& nodes) {
    std::vector<std::uint32_t> indices;
    indices.reserve(nodes.size());
    for (const Node* node : nodes) indices.push_back(index_of(node));
    return indices;
}

std::string doc_of(const Comments& comments) {
    if (comments.before.empty() && comments.after.empty()) return {};
    std::string doc;
    for (const std::string& line : comments.before.empty() ? std::vector{comments.after} : comments.before) {
        doc += (doc.empty() ? "" : "\n") + line.substr(std::min(line.find_first_not_of("/ "), line.size()));
    }
    return doc;
}

core::FieldInfo info_of(const Field& field) {
    return {field.name,
            field.type->index,
            field.offset,
            field.comments.was,
            doc_of(field.comments),
            field.is_export,
            false,
            field.initial,
            index_of(field.initialiser)};
}

core::FieldInfo info_of(const Global& global) {
    const std::string prefix = global.model != nullptr ? global.model->name + "." : "";
    return {.name = global.full_name(),
            .type = global.type->index,
            .offset = global.offset,
            .was = global.comments.was.empty() ? "" : prefix + global.comments.was,
            .doc = doc_of(global.comments),
            .is_const = global.is_const,
            .initial = global.initial.value_or(core::Literal{}),
            .initialiser = global.initial ? none : index_of(global.initialiser)};
}

core::TypeInfo info_of(const Type& type) {
    core::TypeInfo info{type.name,          type.kind, type.size, type.is_managed, index_of(type.element),
                        index_of(type.key), type.count};
    info.was = type.model != nullptr ? type.model->comments.was : type.comments.was;
    info.is_event = type.is_event;
    info.is_extern = type.is_extern;
    if (type.model != nullptr) {
        info.model = type.model->index;
        info.count = type.model->family_size;
    }
    for (const Field& field : type.fields) info.fields.push_back(info_of(field));
    for (const EnumMember& member : type.members)
        info.fields.push_back({member.name, none, static_cast<std::uint32_t>(member.value), member.comments.was,
                               doc_of(member.comments)});
    return info;
}

std::vector<core::HandlerInfo> info_of(const std::vector<Handler>& handlers) {
    std::vector<core::HandlerInfo> infos;
    infos.reserve(handlers.size());
    for (const Handler& handler : handlers)
        infos.push_back({handler.event->index, handler.routine->index, handler.is_last});
    return infos;
}

core::ModelInfo info_of(const Model& model, const core::Description& description) {
    core::ModelInfo info{.name = model.handle->name,
                         .family_size = model.family_size,
                         .size = model.size,
                         .tracks = model.tracks,
                         .handlers = info_of(model.handlers),
                         .overrides = indices_of(model.overrides),
                         .base = model.base != nullptr ? model.base->index : none,
                         .defaults = index_of(model.defaults),
                         .init = index_of(model.init),
                         .is_debug = model.is_debug,
                         .was = model.comments.was,
                         .doc = doc_of(model.comments)};
    if (model.base != nullptr) info.variables = description.models[model.base->index].variables;
    for (const Field& variable : model.variables) info.variables.push_back(info_of(variable));
    for (const State& state : model.states) {
        info.states.push_back({state.name, state.track, index_of(state.body), index_of(state.exit), state.is_final,
                               info_of(state.handlers), state.body->comments.was, doc_of(state.body->comments)});
    }
    return info;
}

core::RoutineInfo info_of(const Routine& routine) {
    core::RoutineInfo info{routine.key,  routine.stack_name, routine.kind,     routine.file->index,
                           routine.line, routine.has_self,   routine.takes_me, routine.frame_size};
    info.parameter_slots = routine.can_wait() ? static_cast<std::uint32_t>(routine.parameters.size()) : 0;
    info.result_slot = index_of(routine.result_local);
    for (const Local* slot : routine.slots)
        info.slots.push_back({slot->name, slot->type->index, slot->offset, slot->was});
    for (const Wait& wait : routine.waits) {
        info.resume_points.push_back({wait.kind, wait.line, index_of(wait.result), index_of(wait.sender),
                                      index_of(wait.filter), indices_of(wait.branches), indices_of(wait.live),
                                      wait.defer, wait.label, wait.callee, wait.nesting, wait.text});
    }
    for (const Defer& defer : routine.defers) info.defers.push_back({defer.routine->index, defer.outer});
    for (const Local* parameter : routine.parameters)
        info.parameters.push_back({parameter->name, parameter->type->index, parameter->kind == Local::Kind::inout});
    info.result = routine.result->index;
    info.model = routine.model != nullptr ? routine.model->index : none;
    info.override_slot = routine.override_slot;
    info.is_private = routine.is_private;
    info.was = routine.old_key;
    info.fingerprint = routine.fingerprint;
    info.callees = indices_of(routine.callees);
    return info;
}

core::ExternInfo extern_info_of(const Routine& routine) {
    const Routine& declared = routine.extern_task != nullptr ? *routine.extern_task : routine;
    core::ExternInfo info{.name = declared.name,
                          .signature = signature_of(declared),
                          .role = routine.role,
                          .result = declared.result->index,
                          .progress = index_of(declared.progress),
                          .is_pure = declared.is_pure,
                          .is_debug = declared.is_debug,
                          .file = declared.file->index,
                          .line = declared.line};
    if (declared.progress != nullptr) info.signature = "task " + info.signature + " with " + declared.progress->name;
    if (routine.role == core::ExternRole::poll) info.signature += ", poll";
    if (routine.role == core::ExternRole::cancel) info.signature += ", cancel";
    for (const Local* parameter : std::span(declared.parameters).subspan(1))
        info.parameters.push_back({parameter->name, parameter->type->index, parameter->kind == Local::Kind::inout});
    return info;
}

core::FileInfo info_of(const File& file) {
    core::FileInfo info{
        .path = file.path, .variables_offset = file.variables_offset, .name = file.name, .text_hash = file.text_hash};
    for (const Global& global : file.globals) {
        (global.known ? info.constants : info.variables).push_back(info_of(global));
    }
    return info;
}

std::uint32_t prelude_event(const Program& program, std::string_view name) {
    for (const Type* type : program.files[core::prelude_file].types) {
        if (type->declared_name == name) return type->index;
    }
    return none;
}

/// What any body may add to, or that is worked out from the whole.
void describe_the_rest(const Program& program, core::Description& description) {
    description.externs.clear();
    for (const Routine* routine : program.externs) description.externs.push_back(extern_info_of(*routine));
    description.assets = program.assets;
    description.initialisers = indices_of(program.initialisers);
    describe_hand_written(program, description);
    describe_modules(program, description);
}

/// No other routine can have moved if those of the touched files have not.
bool has_same_numbers(const Program& program, std::span<const File* const> touched,
                      const core::Description& description) {
    const auto is_in_place = [&](const Routine* routine) {
        return routine->is_extern || description.routines[routine->index].key == routine->key;
    };
    return description.routines.size() == program.routines.size() &&
           std::ranges::all_of(touched,
                               [&](const File* file) { return std::ranges::all_of(file->routines, is_in_place); });
}

/// Only the branches, `defer`s and filters of the touched files have come or gone. The other routines keep their order.
void renumber_routines(const Program& program, const std::vector<bool>& is_touched, core::Description& description) {
    const auto may_differ = [&](RoutineKind kind, std::uint32_t file) {
        return is_touched[file] && kind >= RoutineKind::branch;
    };
    std::vector<std::uint32_t> places(description.routines.size(), none);
    bool has_moved = places.size() != program.routines.size();
    std::uint32_t old = 0;
    for (const Routine* routine : program.routines) {
        if (may_differ(routine->kind, routine->file->index)) continue;
        while (may_differ(description.routines[old].kind, description.routines[old].file)) ++old;
        has_moved = has_moved || old != routine->index;
        places[old++] = routine->index;
    }
    if (!has_moved) return;
    std::vector<core::RoutineInfo> moved(program.routines.size());
    for (old = 0; old < places.size(); ++old) {
        if (places[old] != none) moved[places[old]] = std::move(description.routines[old]);
    }
    description.routines = std::move(moved);
    core::for_each_reference(description, [&](core::Reference kind, std::uint32_t& index) {
        if (kind == core::Reference::routine) index = places[index];
    });
}

void redescribe_file(const Program& program, const File& file, core::Description& description) {
    description.files[file.index].text_hash = file.text_hash;
    for (const Routine* routine : file.routines) {
        if (!routine->is_extern) description.routines[routine->index] = info_of(*routine);
    }
    // A model holds the comments on its states, also on those that it inherits.
    for (const Model* base : file.models) {
        for (const Model* model : std::span(program.models).subspan(base->index, base->family_size)) {
            for (std::size_t state = 0; state < base->states.size(); ++state)
                description.models[model->index].states[state].doc = doc_of(model->states[state].body->comments);
        }
    }
}

}  // namespace

core::Description describe(const Program& program) {
    core::Description description;
    description.routines.reserve(program.routines.size());
    for (const File& file : program.files) description.files.push_back(info_of(file));
    for (const Model* model : program.models) description.models.push_back(info_of(*model, description));
    for (const Type& type : program.types.all()) description.types.push_back(info_of(type));
    for (const Routine* routine : program.routines) description.routines.push_back(info_of(*routine));
    description.variables_size = program.files.back().variables_offset + program.files.back().variables_size;
    description.main = index_of(program.main);
    description.main_is_pattern = program.main_is_pattern;
    description.touch_event = prelude_event(program, "Touch");
    description.destroyed_event = prelude_event(program, "Destroyed");
    description.position_component = index_of(program.position_component);
    description.names.assign(program.names.begin(), program.names.end());
    describe_the_rest(program, description);
    return description;
}

void redescribe(const Program& program, const std::vector<bool>& is_touched, std::uint32_t lowerings,
                core::Description& description) {
    std::vector<const File*> touched;
    for (const File& file : program.files) {
        if (is_touched[file.index]) touched.push_back(&file);
    }
    if (!has_same_numbers(program, touched, description)) renumber_routines(program, is_touched, description);
    for (const File* file : touched) redescribe_file(program, *file, description);
    for (const Routine* routine : program.lowered_since(lowerings)) {
        if (!is_touched[routine->file->index]) description.routines[routine->index] = info_of(*routine);
    }
    if (program.lowering_of_names > lowerings) description.names.assign(program.names.begin(), program.names.end());
    describe_the_rest(program, description);
}

}  // namespace migoi::compiler::ir
