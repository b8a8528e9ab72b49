#include "compiler/cpp/names.hpp"

#include <algorithm>

#include "compiler/cpp/spelling.hpp"

namespace migoi::compiler::cpp {
namespace {

std::string without_extension(const std::string& path) {
    const std::size_t dot = path.find_last_of("./");
    return dot != std::string::npos && dot != 0 && path[dot] == '.' ? path.substr(0, dot) : path;
}

std::string stem_of(const ir::File& file) {
    const std::string path = without_extension(file.name);
    return path.substr(path.rfind('/') + 1);
}

/// Build tools choke on some characters, and some file systems ignore case.
std::string claim_path(const ir::File& file, std::unordered_set<std::string>& taken) {
    std::string path = without_extension(file.name);
    std::ranges::replace_if(
        path,
        [](char c) {
            return (c >= 0 && c < ' ') || std::string_view("\"\\;$*?<>|:[]#").find(c) != std::string_view::npos;
        },
        '_');
    for (;; path += '_') {
        std::string folded = path;
        for (char& c : folded) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
        if (taken.insert(folded).second) return path;
    }
}

/// C++ overloading would choose by other rules than the script's, so each overload has a name of its own.
std::string overload_name(const ir::Routine& routine) {
    std::string name = routine.name;
    for (const ir::Local* parameter : std::span(routine.parameters).subspan(routine.takes_me ? 1 : 0)) {
        if (routine.is_overloaded) name += "_" + parameter->type->name + (parameter->type->is_array() ? "s" : "");
    }
    return name;
}

std::string global_name(const ir::Global& global) {
    return global.model != nullptr ? global.model->name + "_" + global.name : global.name;
}

}  // namespace

std::string NameScope::claim(std::string_view wanted) {
    const std::string base = identifier(wanted);
    std::string name = base;
    if (has(name) && !taken_.contains(name) && !name.ends_with('_')) name += '_';
    for (int& suffix = suffixes_[base]; has(name);) name = identifier(base + "_" + std::to_string(++suffix + 1));
    taken_.insert(name);
    return name;
}

Names::Names(const ir::Program& program) {
    std::unordered_set<std::string> paths{"module", "unity"};
    for (const ir::File& file : program.files) name_declarations(file);
    for (const ir::File& file : program.files) name_helpers(file, paths);
    for (const ir::File& file : program.files) name_parts(file);
    std::unordered_map<const ir::Model*, std::vector<const ir::Routine*>> members;
    for (const ir::Routine* routine : program.routines) members[routine->model].push_back(routine);
    for (const ir::Model* model : program.models) name_members(*model, members[model]);
}

void Names::name_declarations(const ir::File& file) {
    for (const ir::Type* type : file.types) types_.claim(names_[type] = module_.claim(type->declared_name));
    for (const ir::Model* model : file.models) types_.claim(names_[model] = module_.claim(model->name));
    for (const ir::Global& global : file.globals) {
        if (global.known) names_[&global] = module_.claim(global_name(global));
    }
    for (const ir::Routine* routine : file.routines) {
        if (routine->model == nullptr) name_routine(*routine, module_);
    }
}

void Names::name_helpers(const ir::File& file, std::unordered_set<std::string>& paths) {
    files_.push_back({claim_path(file, paths), module_.claim(pascal_case(stem_of(file)) + "Variables"),
                      module_.claim(stem_of(file) + "_routines")});
    for (const ir::Routine* routine : file.routines) {
        if (routine->frame_size != 0)
            routines_[routine].frame = module_.claim((routine->model != nullptr ? routine->model->name : "") +
                                                     pascal_case(routine->name) + "Frame");
    }
}

void Names::name_parts(const ir::File& file) {
    for (const ir::Type* type : file.types) {
        NameScope parts(type->members.empty() ? &types_ : nullptr);
        for (const ir::Field& field : type->fields) names_[&field] = parts.claim(field.name);
        for (const ir::EnumMember& member : type->members) names_[&member] = parts.claim(member.name);
    }
    NameScope variables(&types_);
    for (const ir::Global& global : file.globals) {
        if (!global.known)
            names_[&global] =
                variables.claim(global.name == of(&file).variables ? global.name + "_" : global_name(global));
    }
    for (const ir::Routine* routine : file.routines) {
        NameScope slots(&types_);
        for (const ir::Local* slot : routine->slots)
            names_[slot] = slots.claim(slot->name == of(routine).frame ? slot->name + "_" : slot->name);
    }
}

void Names::name_members(const ir::Model& model, std::span<const ir::Routine* const> routines) {
    NameScope& members = model_scopes_.emplace(&model, NameScope(&scope(model.base))).first->second;
    for (const ir::Field& variable : model.variables) names_[&variable] = members.claim(variable.name);
    for (const ir::Routine* routine : routines) name_routine(*routine, members);
}

void Names::name_routine(const ir::Routine& routine, NameScope& scope) {
    RoutineNames& names = routines_[&routine];
    const bool replaces_part = routine.model != nullptr && routine.model->base != nullptr && scope.has(routine.name) &&
                               routine.kind != ir::RoutineKind::task && !routine.key.ends_with(')');
    if (routine.overridden != nullptr) {
        const RoutineNames& inherited = of(routine.overridden);
        names = {inherited.code, inherited.link, inherited.dispatcher, names.frame};
        return;
    }
    names.link = scope.claim(replaces_part ? routine.name + "_of_" + routine.model->name : overload_name(routine));
    names.code = routine.kind == ir::RoutineKind::task ? scope.claim("run_" + names.link) : names.link;
    if (!routine.overriders.empty()) names.dispatcher = scope.claim("virtual_" + names.link);
}

}  // namespace migoi::compiler::cpp
