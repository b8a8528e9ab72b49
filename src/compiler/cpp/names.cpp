#include "compiler/cpp/names.hpp"

#include <algorithm>

#include "compiler/common/notation.hpp"
#include "compiler/cpp/spelling.hpp"

namespace migoi::compiler::cpp {
namespace {

/// Ends the name of each file's namespace, so that it hides nothing of `migoi::lib`, and no type's.
constexpr std::string_view space_suffix = "_migoi";

std::string type_name(const std::string& name) { return identifier(name).ends_with(space_suffix) ? name + "_" : name; }

std::string without_extension(const std::string& path) {
    const std::size_t dot = path.find_last_of("./");
    return dot != std::string::npos && dot != 0 && path[dot] == '.' ? path.substr(0, dot) : path;
}

std::string stem_of(const ir::File& file) {
    const std::string path = without_extension(file.name);
    return path.substr(path.rfind('/') + 1);
}

/// Some file systems ignore case.
std::string claim_path(const std::string& wanted, std::unordered_set<std::string>& taken) {
    for (std::string path = plain_path(wanted);; path += '_') {
        if (taken.insert(lower_case(path)).second) return path;
    }
}

/// C++ overloading would choose by other rules than the script's, so each overload has a name of its own.
std::string overload_name(const ir::Routine& routine) {
    std::string name = routine.name;
    for (const ir::Local* parameter : routine.declared_parameters())
        name += "_" + parameter->type->name + (parameter->type->is_array() ? "s" : "");
    return name;
}

std::string global_name(const ir::Global& global) {
    return global.model != nullptr ? global.model->name + "_" + global.name : global.name;
}

std::string frame_name(const ir::Routine& routine) {
    return (routine.model != nullptr ? routine.model->name : "") + pascal_case(routine.name) + "Frame";
}

}  // namespace

std::string NameScope::claim(std::string_view wanted, const NameScope* avoided) {
    const auto is_taken = [&](const std::string& name) {
        return has(name) || (avoided != nullptr && avoided->has(name));
    };
    const std::string base = identifier(wanted);
    std::string name = base;
    if (is_taken(name) && !taken_.contains(name) && !name.ends_with('_')) name += '_';
    while (is_taken(name)) name = identifier(base + "_" + std::to_string(++suffixes_[base] + 1));
    taken_.insert(name);
    return name;
}

bool NameScope::has(const std::string& name) const {
    return taken_.contains(name) ||
           std::ranges::any_of(outers_, [&](const NameScope* outer) { return outer != nullptr && outer->has(name); });
}

Names::Names(const ir::Program& program, std::string_view module_name)
    : module(identifier(module_name)), models_(program.models.size()), files_(program.files.size()) {
    place_files(program);
    for (const ir::File& file : program.files) name_declarations(file);
    std::unordered_map<const ir::Model*, std::vector<const ir::Routine*>> members;
    for (const ir::File& file : program.files) {
        for (const ir::Routine* routine : file.routines) {
            if (routine->outer == nullptr) members[routine->model].push_back(routine);
        }
    }
    for (const ir::Model* model : program.models) name_model(*model, members[model]);
    for (const ir::File& file : program.files) {
        name_helpers(file);
        name_nested(file);
        name_fields(file);
    }
}

std::string Names::struct_of(const ir::Routine& routine) const {
    if (routine.model == nullptr) return "";
    return (routine.outer != nullptr ? of(routine.model).parts : of(routine.model).name) + "::";
}

/// Goes by name, so that the order of imports does not decide a clash.
void Names::place_files(const ir::Program& program) {
    std::vector<const ir::File*> files;
    for (const ir::File& file : program.files) files.push_back(&file);
    std::ranges::sort(files, {}, &ir::File::name);
    std::unordered_set<std::string> paths{"module"};
    NameScope spaces;
    for (const ir::File* file : files) {
        FileNames& names = files_[file->index];
        names.path = claim_path(without_extension(file->name), paths);
        names.space = identifier(names.path + std::string(space_suffix));
        for (int number = 2; spaces.has(names.space); ++number)
            names.space = identifier(names.path + "_" + std::to_string(number) + std::string(space_suffix));
        spaces.claim(names.space);
    }
    for (const ir::File* file : files) {
        for (const ir::Model* model : file->models)
            models_[model->index].header = claim_path(of(file).path + "." + model->name, paths) + ".hpp";
    }
}

void Names::name_declarations(const ir::File& file) {
    FileNames& own = files_[file.index];
    for (const ir::Type* type : file.types)
        own.types.claim(names_[type] = own.declared.claim(type_name(type->declared_name)));
    for (const ir::Global& global : file.globals) {
        if (global.known) names_[&global] = own.declared.claim(global_name(global));
    }
    const auto is_top_level = [](const ir::Routine* routine) {
        return routine->model == nullptr && routine->outer == nullptr;
    };
    std::unordered_map<std::string_view, int> overloads;
    for (const ir::Routine* routine : file.routines)
        overloads[routine->name] += is_top_level(routine) && routine->is_overloaded ? 1 : 0;
    for (const ir::Routine* routine : file.routines) {
        if (is_top_level(routine))
            name_routine(*routine, routine->is_overloaded && overloads[routine->name] > 1, own.declared);
    }
}

void Names::name_model(const ir::Model& model, std::span<const ir::Routine* const> routines) {
    FileNames& file = files_[model.file->index];
    ModelNames& own = models_[model.index];
    own.members = NameScope(members_of(model.base));
    own.name = file.declared.claim(type_name(model.name), &own.members);
    file.types.claim(own.name);
    own.members.claim(own.name);
    for (const ir::Field& variable : model.variables) names_[&variable] = own.members.claim(variable.name);
    for (const ir::Routine* routine : routines) name_routine(*routine, routine->is_overloaded, own.members);
}

void Names::name_routine(const ir::Routine& routine, bool is_overloaded, NameScope& scope) {
    RoutineNames& names = routines_[&routine];
    if (routine.overridden != nullptr) {
        names = of(routine.overridden);
        return;
    }
    const bool replaces_part = routine.model != nullptr && routine.model->base != nullptr && scope.has(routine.name) &&
                               routine.kind != ir::RoutineKind::task && !routine.is_declared();
    const std::string plain = is_overloaded ? overload_name(routine) : routine.name;
    names.link = scope.claim(replaces_part ? routine.name + "_of_" + routine.model->name : plain);
    names.code = routine.kind == ir::RoutineKind::task ? scope.claim("run_" + names.link) : names.link;
    if (routine.may_be_overridden()) names.dispatcher = scope.claim("virtual_" + names.link);
}

void Names::name_helpers(const ir::File& file) {
    FileNames& own = files_[file.index];
    own.variables = own.declared.claim(pascal_case(stem_of(file)) + "Variables");
    for (const ir::Routine* routine : file.routines) {
        if (has_declared_frame(*routine)) routines_[routine].frame = own.declared.claim(frame_name(*routine));
    }
}

void Names::name_nested(const ir::File& file) {
    NameScope& scope = files_[file.index].defined;
    for (const ir::Routine* routine : file.routines) {
        const NameScope* members = members_of(routine->model);
        if (routine->frame_size != 0 && !has_declared_frame(*routine))
            routines_[routine].frame = scope.claim(frame_name(*routine));
        if (routine->outer == nullptr) continue;
        routines_[routine].code = scope.claim(routine->name, members);
        if (members != nullptr && of(routine->model).parts.empty())
            models_[routine->model->index].parts = scope.claim(routine->model->name + "Parts", members);
    }
}

void Names::name_fields(const ir::File& file) {
    const FileNames& own = of(&file);
    for (const ir::Type* type : file.types) {
        NameScope parts(type->members.empty() ? &own.types : nullptr);
        for (const ir::Field& field : type->fields) names_[&field] = parts.claim(field.name);
        for (const ir::EnumMember& member : type->members) names_[&member] = parts.claim(member.name);
    }
    NameScope variables(&own.types);
    for (const ir::Global& global : file.globals) {
        if (!global.known)
            names_[&global] = variables.claim(global.name == own.variables ? global.name + "_" : global_name(global));
    }
    for (const ir::Routine* routine : file.routines) {
        NameScope slots(&own.types);
        for (const ir::Local* slot : routine->slots)
            names_[slot] = slots.claim(slot->name == of(routine).frame ? slot->name + "_" : slot->name);
    }
}

}  // namespace migoi::compiler::cpp
