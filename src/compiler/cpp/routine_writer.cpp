#include "compiler/cpp/routine_writer.hpp"

#include <fmt/core.h>

#include "compiler/cpp/spelling.hpp"
#include "compiler/ir/effects.hpp"

namespace migoi::compiler::cpp {

std::string declaration_of(const ir::Routine& routine, FileContext& context) {
    const Names& names = context.names;
    const std::string prefix = routine.model != nullptr && !routine.has_self ? "static " : "";
    std::string parameters = context.support("Call");
    if (routine.can_wait())
        return fmt::format("{}{} {}({}, {}&)", prefix, context.support("Flow"), names.of(&routine).code, parameters,
                           context.frame(&routine));
    if (routine.outer != nullptr) parameters += fmt::format(", {}&", context.frame(routine.outer));
    NameScope scope(names.members_of(routine.model), &names.of(routine.file).declared);
    // A parameter named as a type of `migoi::lib` would hide that from the parameters after it.
    const auto name_of = [&](const ir::Local& parameter) {
        return looks_like_type(parameter.name) ? "" : scope.claim(parameter.name);
    };
    for (const ir::Local* parameter : routine.parameters)
        parameters += ", " + context.parameter(*parameter, name_of(*parameter));
    return fmt::format("{}{} {}({})", prefix, context.type(routine.result), names.of(&routine).code, parameters);
}

std::string RoutineWriter::write() {
    survey();
    const std::string key = string_literal(routine_.key);
    out_.comment(routine_.comments);
    out_.open(routine_.line, head(),
              routine_.levels > 1 ? fmt::format("MIGOI_ENTER_LARGE({}, {});", key, routine_.levels)
                                  : fmt::format("MIGOI_{}({});", routine_.is_leaf ? "LEAF" : "ENTER", key));
    prologue();
    std::span body(routine_.body);
    if (body.back().is(ir::StmtKind::return_from) && body.back().expressions.empty() &&
        body.back().comments.or_empty().before.empty())
        body = body.first(body.size() - 1);
    statements(body);
    return out_.text(routine_);
}

DebugRoutine RoutineWriter::take_debug_names() {
    const auto note_throughout = [&](const ir::Local* local) {
        note_for_debugger(local, {"", local->name, local->is_in_frame(), 0, INT32_MAX, INT32_MAX});
    };
    for (const ir::Local* parameter : routine_.parameters) note_throughout(parameter);
    for (const ir::Local* local : routine_.lasting) {
        if (local->name == "sender") note_throughout(local);
    }
    DebugRoutine described = debug_routine(names_, routine_);
    if (routine_.outer != nullptr && !routine_.can_wait()) described.outer_parameter = frames_.at(routine_.outer);
    described.locals = std::move(debug_locals_);
    return described;
}

void RoutineWriter::note_for_debugger(const ir::Local* local, DebugLocal described) {
    described.code = local->is_in_frame() ? names_.of(local) : locals_.at(local);
    debug_locals_.push_back(std::move(described));
}

std::string RoutineWriter::write_import(std::uint32_t link) {
    const std::string first_line = head();
    std::string arguments = routine_.has_self ? "this" : "nullptr";
    for (const ir::Local* parameter : routine_.parameters) arguments += ", " + locals_.at(parameter);
    return fmt::format(
        "{} {{\n    return ::migoi::detail::call_imported<{}>(migoi_call, {{&migoi_file, {}}}, {});\n}}\n", first_line,
        context_.type(routine_.result), link, arguments);
}

/// Finds the files whose variables the routine uses, and the locals that cannot be `const`.
void RoutineWriter::survey() {
    const auto note_change = [&](const Expr& place) { changed_.insert(ir::root_of(place).local); };
    ir::walk_changes(routine_.body, note_change);
    ir::walk_expressions(routine_.body, [&](const Expr& expression) {
        if (expression.is(ir::ExprKind::entity_of) && expression.operands[0].is(ir::ExprKind::self)) me_ = "me";
        if (expression.global != nullptr && !expression.known)
            variables_[expression.global->file->name].first = expression.global->file;
        if (expression.local != nullptr && expression.local->is_in_frame()) frames_[expression.local->owner];
        if (expression.is(ir::ExprKind::move)) note_change(expression.operands[0]);
    });
    frames_[&routine_] = "f";
    for (const ir::Local& local : routine_.locals) {
        if (!local.is_in_frame()) local_names_.insert(local.name);
    }
}

std::string RoutineWriter::head() {
    const RoutineNames& own = names_.of(&routine_);
    std::string parameters = support("Call") + " migoi_call";
    if (routine_.can_wait()) {
        parameters += fmt::format(", {}& f", context_.frame(&routine_));
    } else {
        if (routine_.outer != nullptr)
            parameters += fmt::format(", {}& {}", context_.frame(routine_.outer),
                                      frames_[routine_.outer] = scope_.claim("outer"));
        for (const ir::Local* parameter : routine_.parameters)
            parameters += ", " + context_.parameter(*parameter, declare(parameter));
    }
    return fmt::format("{} {}{}({})", routine_.can_wait() ? support("Flow") : context_.type(routine_.result),
                       names_.struct_of(routine_), own.code, parameters);
}

void RoutineWriter::prologue() {
    if (!me_.empty()) {
        me_ = scope_.claim(me_);
        out_.write(0, fmt::format("const {} {} = {}(*this);", support("Entity"), me_, support("entity_of")));
    }
    for (auto& [key, used] : variables_) {
        auto& [file, name] = used;
        context_.mention(file);
        const std::string type = context_.name(file, names_.of(file).variables);
        name = scope_.claim(file == routine_.file ? "globals" : file->name.substr(0, file->name.find('.')));
        out_.write(0, fmt::format("auto& {} = {}<{}>(cx);", name, support("variables"), type));
    }
    std::size_t unnamed = 0;
    for (const auto& [owner, name] : frames_) unnamed += name.empty() ? 1 : 0;
    for (const ir::Routine* inner = &routine_; unnamed > 0; inner = inner->outer) {
        const bool is_wanted = frames_.contains(inner->outer);
        std::string& name = frames_[inner->outer];
        if (!name.empty()) continue;
        unnamed -= is_wanted ? 1 : 0;
        name = scope_.claim("outer");
        out_.write(0, fmt::format("auto& {} = {}<{}>({});", name, support("outer_of"), context_.frame(inner->outer),
                                  frames_.at(inner)));
    }
    if (routine_.waits.empty()) return;
    std::string points;
    for (std::size_t point = 1; point <= routine_.waits.size(); ++point)
        points += fmt::format(" MIGOI_RESUME({});", point);
    out_.write(0, fmt::format("switch (f.migoi_resume) {{{} }}", points));
}

std::string RoutineWriter::declare(const ir::Local* local) { return locals_[local] = scope_.claim(local->name); }

}  // namespace migoi::compiler::cpp
