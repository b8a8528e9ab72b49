#include "compiler/cpp/moved_code.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/cpp/routine_writer.hpp"
#include "compiler/cpp/spelling.hpp"
#include "compiler/ir/build.hpp"

namespace migoi::compiler::cpp {
namespace {

bool may_be_replaced_in_family_of(const ir::Routine& routine, const ir::Model& model) {
    if (routine.is_open() && routine.model != &model) return true;
    return std::ranges::any_of(routine.overriders, [&](const ir::Routine* overrider) {
        return overrider->model->extends(model) || may_be_replaced_in_family_of(*overrider, model);
    });
}

/// A string as a script writes it.
std::string script_literal(const std::string& bytes) {
    std::string text = string_literal(bytes);
    replace_every(text, "{", "{{");
    replace_every(text, "}", "}}");
    return text;
}

}  // namespace

MovedCode::MovedCode(ir::Program& program, const ir::Model& model, std::vector<ir::Routine*> routines)
    : program_(program), model_(model), routines_(std::move(routines)), names_(program, "scripts") {}

ir::Expr MovedCode::spelt(std::string pattern, const ir::Type* type, std::vector<ir::Expr> operands) {
    core::Builtin& spelling = spellings_.emplace_back();
    spelling.name = "$spelt";
    spelling.cpp = std::move(pattern);
    spelling.parameters.resize(operands.size());
    ir::Expr result = ir::make(ir::ExprKind::builtin, type, std::move(operands));
    result.builtin = &spelling;
    return result;
}

/// In hand-written code a call dispatches unless it says `super_`, and passes `me` to all that has no instance.
void MovedCode::rewrite_call(ir::Expr& call, const ir::Routine& caller) {
    const ir::Routine& callee = *call.routine;
    const ir::Type* type = call.type;
    const bool was_dispatched = std::exchange(call.flag, false);
    call.kind = ir::ExprKind::call;
    if (!callee.has_self) {
        if (callee.takes_me) return;
        ir::Expr self = ir::make(ir::ExprKind::self, caller.model->instance);
        call.operands.insert(
            call.operands.begin(),
            ir::make(ir::ExprKind::entity_of, program_.types.of(ir::TypeKind::entity), ir::list(std::move(self))));
    } else if (!callee.is_declared()) {
        call = spelt(&callee == callee.model->init ? "init(cx, {0})" : "set_defaults(cx, {0})", type,
                     std::move(call.operands));
    } else if (!was_dispatched && call.operands[0].is(ir::ExprKind::self) &&
               may_be_replaced_in_family_of(callee, model_)) {
        call = spelt("super_{0}", type, ir::list(std::move(call)));
    }
}

void MovedCode::note_token(const ir::Expr& token) {
    const bool is_asset = token.type->is(ir::TypeKind::asset);
    if (!token.is(ir::ExprKind::constant) || token.text.empty() || (!is_asset && !token.type->is(ir::TypeKind::id)))
        return;
    const std::string literal = string_literal(token.text) + "_" + token.type->name;
    if (constant_for_literal_.contains(literal)) return;
    const std::string name = members_.claim(token.type->name + "_" + token.text.substr(token.text.rfind('/') + 1));
    constant_for_literal_[literal] = identifier(model_.name + "_" + name);
    const std::string value = script_literal(token.text);
    constants_.push_back(fmt::format("private const {} {} = {};", token.type->name, name,
                                     is_asset ? "asset(" + value + ")" : "#" + value));
}

void MovedCode::rewrite(ir::Routine& routine) {
    const ir::Type* nothing = program_.types.of(ir::TypeKind::nothing);
    // The base's `init` runs before a hand-written one is entered.
    if (&routine == model_.init && model_.base != nullptr && model_.base->init != nullptr)
        routine.body.erase(routine.body.begin());
    std::vector<ir::Expr*> calls;
    ir::walk_expressions(routine.body, [&](ir::Expr& expression) {
        note_token(expression);
        if (expression.routine != nullptr) calls.push_back(&expression);
    });
    // The innermost first, since rewriting a call moves its operands.
    std::ranges::reverse(calls);
    for (ir::Expr* call : calls) rewrite_call(*call, routine);

    DeferMacros defers;
    ir::walk_statements(routine.body, [&](ir::Stmt& statement) {
        std::string pattern;
        if (statement.is(ir::StmtKind::wait))
            pattern = "MIGOI_AWAIT(" + routine.waits[statement.number - 1].label + ", {0})";
        if (statement.is(ir::StmtKind::defer) || statement.is(ir::StmtKind::run_defers))
            pattern = defers.macro_for(routine, statement);
        if (pattern.empty()) return;
        statement.kind = ir::StmtKind::evaluate;
        statement.expressions = ir::list(spelt(std::move(pattern), nothing, std::move(statement.expressions)));
    });
    if (std::exchange(routine.waits, {}).empty()) return;
    routine.body.insert(routine.body.begin(),
                        ir::evaluate(spelt("MIGOI_RESUME_IN(" + names_.of(&routine).frame + ")", nothing)));
}

std::string MovedCode::definition_of(const ir::Routine& routine) {
    FileContext context(names_, *routine.file);
    const std::string generated = RoutineWriter(context, routine).write();
    const std::string old_head = names_.struct_of(routine) + names_.of(&routine).code + "(";
    std::string text;
    for (std::string_view rest = generated; !rest.empty(); rest.remove_prefix(rest.find('\n') + 1)) {
        std::string line(rest.substr(0, rest.find('\n')));
        if (const std::size_t head = line.find(old_head);
            head != std::string::npos && !line.starts_with(' ') && !line.starts_with('/')) {
            const std::size_t call_end = line.find("migoi_call") + std::string_view("migoi_call").size();
            const std::size_t enter = line.find(" MIGOI_", call_end);
            line.erase(enter, line.find(");", line.find('"', line.find('"', enter) + 1)) + 2 - enter);
            line.replace(head, call_end - head, names_.of(&model_).name + "::" + code_name(names_, routine) + "(Cx cx");
        }
        if (!line.empty() && !line.starts_with("#line")) text += line + "\n";
    }
    return text + "\n";
}

std::string MovedCode::definitions() {
    for (ir::Routine* routine : routines_) rewrite(*routine);
    // With these gone, a call names no base, and each statement gets a line of its own.
    for (ir::Routine* routine : program_.routines) {
        routine->overriders.clear();
        routine->override_slot = core::none;
    }
    for (ir::File& file : program_.files) file.membership = {};
    model_.file->is_translated = true;
    // Hand-written code calls every extern through its stub.
    for (ir::Routine* routine : program_.externs) routine->header.clear();
    std::string text;
    for (const ir::Routine* routine : routines_) text += definition_of(*routine);
    for (const auto& [literal, constant] : constant_for_literal_) {
        if (literal.ends_with("_asset")) replace_every(text, literal, constant);
    }
    return text;
}

}  // namespace migoi::compiler::cpp
