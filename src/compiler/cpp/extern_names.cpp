#include "compiler/cpp/extern_names.hpp"

#include <fmt/core.h>

#include "compiler/cpp/spelling.hpp"
#include "compiler/ir/hand_written.hpp"

namespace migoi::compiler::cpp {

std::string code_name(const Names& names, const ir::Routine& routine) {
    const bool is_init = routine.model->init == &routine;
    if (!is_init && (routine.can_wait() || !routine.is_declared())) return names.of(&routine).code;
    return NameScope(names.members_of(routine.model)).claim("run_" + (is_init ? "init" : names.of(&routine).link));
}

std::string entry_name(const Names& names, const ir::Routine& routine) {
    return fmt::format("migoi_enter_{}_{}", names.of(routine.model).name, names.of(&routine).code);
}

std::string super_name(const Names& names, const ir::Routine& inherited) {
    return "super_" + names.of(&inherited).link;
}

std::vector<std::string> parameter_names(const Names& names, const ir::Routine& routine) {
    NameScope scope(names.members_of(routine.model), &names.of(routine.file).declared);
    scope.claim("me");
    std::vector<std::string> all;
    for (const ir::Local* parameter : routine.declared_parameters()) {
        // A parameter named as a type would hide that from the parameters after it.
        all.push_back(scope.claim(parameter->name + (looks_like_type(parameter->name) ? "_" : "")));
    }
    return all;
}

std::string code_signature(const ir::Routine& routine, const std::string& qualifier, FileContext& context) {
    std::string parameters = "Cx cx";
    if (routine.can_wait()) {
        parameters += fmt::format(", {}& f", context.frame(&routine));
    } else if (routine.outer != nullptr) {
        parameters += fmt::format(", {}& outer", context.frame(routine.outer));
    } else {
        const std::vector<std::string> names = parameter_names(context.names, routine);
        for (std::size_t i = 0; i < names.size(); ++i)
            parameters += ", " + context.parameter(*routine.parameters[i], names[i]);
    }
    return fmt::format("{} {}{}({})", routine.can_wait() ? context.support("Flow") : context.type(routine.result),
                       qualifier, code_name(context.names, routine), parameters);
}

std::vector<const ir::Routine*> hand_written_in(const ir::Model& model) {
    if (!ir::is_written_by_hand_here(&model)) return {};
    std::vector<const ir::Routine*> routines;
    for (const ir::Routine* routine : model.file->routines) {
        if (routine->is_hand_written && routine->model == &model) routines.push_back(routine);
    }
    return routines;
}

std::string in_script_namespace(const ir::Model& model, const std::string& definitions) {
    return fmt::format(
        "{}\n// This file is yours: Migoi never writes to it again. It is compiled after the generated\n"
        "// module.extern.hpp, which declares all that the script sees.\n"
        "namespace MIGOI_SCRIPT {{\n\n{}}}  // namespace MIGOI_SCRIPT\n",
        comment(fmt::format("The behaviour of `{}`, which {} declares.", model.name, model.file->name)), definitions);
}

std::string DeferMacros::macro_for(const ir::Routine& routine, const ir::Stmt& statement) {
    if (statement.is(ir::StmtKind::run_defers)) return "MIGOI_END_DEFER(" + last_inside_.at(statement.number) + ")";
    const ir::Defer& defer = routine.defers[statement.number - 1];
    return "MIGOI_DEFER(" + (last_inside_[defer.outer] = ir::label_of(*defer.routine)) + ")";
}

Awaited tasks_of(const ir::Program& program) {
    Awaited tasks;
    for (const ir::Routine* routine : program.routines) {
        if (routine->kind == ir::RoutineKind::task) tasks.emplace(routine->key, routine);
    }
    return tasks;
}

}  // namespace migoi::compiler::cpp
