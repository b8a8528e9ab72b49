#include <fmt/core.h>

#include <algorithm>

#include "compiler/common/backwards.hpp"
#include "compiler/cpp/routine_writer.hpp"
#include "compiler/cpp/spelling.hpp"
#include "compiler/ir/build.hpp"

namespace migoi::compiler::cpp {
namespace {

using ir::StmtKind;
using ir::TypeKind;

bool declares(const ir::Stmt& statement) {
    return (statement.is(StmtKind::let) || statement.is(StmtKind::bind)) && !statement.local->is_in_frame();
}

bool is_expression(const ir::Stmt& statement) { return ir::is_store(statement) || statement.is(StmtKind::evaluate); }

bool is_continued_from_inner_loop(const ir::Stmt& loop) {
    bool found = false;
    ir::walk_statements(loop.bodies, [&](const ir::Stmt& inner) {
        if (!inner.is(StmtKind::loop)) return;
        ir::walk_statements(inner.bodies, [&](const ir::Stmt& jump) {
            found = found || (jump.is(StmtKind::continue_loop) && jump.label == loop.label);
        });
    });
    return found;
}

/// Whether the statements are the start of a `for` and its loop, and then only what ends their scope.
bool is_for(std::span<const ir::Stmt> rest) {
    return rest.size() >= 2 && rest[0].is(StmtKind::let) && rest[1].is(StmtKind::loop) &&
           rest[0].line == rest[1].line && !rest[1].bodies[1].bodies.empty() &&
           (rest[0].local->is_in_frame() || !rest[0].local->is_jumped_over) &&
           std::ranges::all_of(rest.subspan(2), [](const ir::Stmt& after) { return after.is(StmtKind::release); });
}

}  // namespace

void RoutineWriter::statements(std::span<const Stmt> all) {
    for (std::size_t i = 0; i < all.size(); ++i) {
        out_.comment(all[i].comments.or_empty());
        if (is_for(all.subspan(i))) {
            const std::string start = let(all[i]);
            loop(all[++i], start);
        } else {
            statement(all[i]);
        }
    }
    for (auto& [named, described] : locals_in_scope(blocks_, all)) note_for_debugger(named, std::move(described));
    for (const Stmt& declaration : all) {
        if (declares(declaration)) scope_.release(locals_.at(declaration.local));
    }
}

void RoutineWriter::statement(const Stmt& statement) {
    switch (statement.kind) {
        case StmtKind::block:
        case StmtKind::debug_only: return block(statement);
        case StmtKind::if_else: return if_else(statement);
        case StmtKind::switch_on: return switch_on(statement);
        case StmtKind::loop: return loop(statement, "");
        default: return out_.write(statement.line, simple(statement) + ";");
    }
}

std::string RoutineWriter::simple(const Stmt& statement) {
    const std::span<const Expr> operands = statement.expressions;
    switch (statement.kind) {
        case StmtKind::let:
        case StmtKind::bind: return let(statement);
        case StmtKind::assign: return assignment(operands[0], operands[1]);
        case StmtKind::update: return update(statement);
        case StmtKind::append:
            return fmt::format("{}(cx, {}{})", support("append_text"), place(operands[0], Access::write),
                               parts(operands.subspan(1)));
        case StmtKind::evaluate: {
            const bool is_call = operands[0].is(ir::ExprKind::call) || operands[0].type->is(TypeKind::nothing) ||
                                 operands[0].type->is(TypeKind::fiber);
            return is_call ? text(operands[0]) : fmt::format("{}({})", support("discard"), text(operands[0]));
        }
        case StmtKind::break_out:
        case StmtKind::continue_loop: return jump(statement);
        case StmtKind::return_from: {
            const bool is_implicit_move = !operands.empty() && operands[0].is(ir::ExprKind::move) &&
                                          !operands[0].operands[0].local->is_in_frame();
            return operands.empty() ? "return"
                                    : "return " + (is_implicit_move ? borrowed(operands[0]) : text(operands[0]));
        }
        case StmtKind::finish:
            return fmt::format("return {}::{}", support("Flow"), statement.flag ? "escaped" : "done");
        case StmtKind::wait: return fmt::format("MIGOI_WAIT({}, {})", statement.number, text(operands[0]));
        case StmtKind::defer:
            return fmt::format("f.migoi_defer = {} /* {} */", statement.number,
                               names_.of(routine_.defers[statement.number - 1].routine).code);
        case StmtKind::run_defers: return fmt::format("{}(cx, f, {})", support("run_defers"), statement.number);
        case StmtKind::release: return fmt::format("{}({})", support("reset"), local(statement.local));
        case StmtKind::open_frame: {
            return fmt::format("auto& f = {}<{}>(cx, migoi_{}_link, {}, {})", support("open_frame"),
                               context_.frame(&routine_), names_.of(&routine_).frame,
                               routine_.has_self ? "this" : "nullptr",
                               routine_.outer != nullptr ? "&" + frames_.at(routine_.outer) : "nullptr");
        }
        case StmtKind::close_frame: return support("close_frame") + "(cx)";
        default: return "MIGOI_LEAVE_IF_INTERRUPTED";
    }
}

std::string RoutineWriter::let(const Stmt& statement) {
    ir::Local* variable = statement.local;
    const Expr nothing = ir::zero(variable->type);
    const Expr& value = statement.expressions.empty() ? nothing : statement.expressions[0];
    if (variable->is_in_frame()) return assignment(ir::read(variable), value);
    const std::string type = context_.type(variable->type);
    if (statement.is(StmtKind::bind)) {
        const std::string target = place(value, variable->is_read_only ? Access::read : Access::write);
        return fmt::format("{}{}& {} = {}", variable->is_read_only ? "const " : "", type, declare(variable), target);
    }
    const std::string initial = value.is(ir::ExprKind::zero) ? "{}" : text(value);
    const std::string name = declare(variable);
    // A resume may jump past a declaration, but not past an initialisation.
    if (variable->is_jumped_over) return fmt::format("{0} {1}; {1} = {2}", type, name, initial);
    const bool is_const = !changed_.contains(variable) && variable->type->kind < TypeKind::timer;
    return fmt::format("{}{} {}{}{}", is_const ? "const " : "", type, name, value.is(ir::ExprKind::zero) ? "" : " = ",
                       initial);
}

std::string RoutineWriter::assignment(const Expr& target, const Expr& value) {
    const std::string left = place(target, Access::replace);
    if (!value.is(ir::ExprKind::zero)) return left + " = " + text(value);
    return target.type->is_borrowed() ? fmt::format("{}({})", support("reset"), left) : left + " = {}";
}

std::string RoutineWriter::update(const Stmt& statement) {
    const std::string target = place(statement.expressions[0], Access::write);
    const Expr& change = statement.expressions[1];
    const std::string& op = change.builtin->cpp;
    if (statement.flag && change.operands[1].known == 1) return std::string(2, op.back()) + target;
    if (statement.flag) return fmt::format("{} {}= {}", target, op.back(), text(change.operands[1]));
    const bool wraps = op.starts_with("wrap");
    return fmt::format("{} {}= {}", wraps ? support("wrap") + "(" + target + ")" : target,
                       op.substr(wraps ? op.size() - 1 : 0), text(change.operands[1]));
}

std::string RoutineWriter::label_name(const std::string& prefix, ir::Label label) const {
    return identifier(fmt::format("{}_{}_{}", prefix, routine_.labels[label], label));
}

std::string RoutineWriter::jump(const Stmt& statement) {
    const bool breaks = statement.is(StmtKind::break_out);
    for (const Enclosing& around : backwards(enclosing_)) {
        if (around.label == statement.label && (breaks || around.can_continue)) return breaks ? "break" : "continue";
        if (breaks || around.is_loop) break;
    }
    return "goto " + *needed_labels_.insert(label_name(breaks ? "after" : "next", statement.label)).first;
}

void RoutineWriter::land(const std::string& prefix, ir::Label label) {
    if (const std::string name = label_name(prefix, label); needed_labels_.contains(name)) out_.write(0, name + ":;");
}

void RoutineWriter::block(const Stmt& block) {
    const std::span<const Stmt> all = block.bodies;
    const auto declarations = std::ranges::count_if(all, declares);
    const bool is_whole_for = declarations == 1 && !all.empty() && declares(all[0]) && is_for(all);
    const bool needs_braces = block.is(StmtKind::debug_only) || (declarations > 0 && !is_whole_for);
    if (needs_braces) out_.open(block.line, block.is(StmtKind::debug_only) ? "if constexpr (MIGOI_CHECKS)" : "");
    statements(all);
    if (needs_braces) out_.close();
    land("after", block.label);
}

void RoutineWriter::if_else(const Stmt& chain) {
    for (const Stmt& arm : chain.bodies) {
        const std::string test = arm.expressions.empty() ? "" : "if (" + text(arm.expressions[0]) + ")";
        const bool is_first = &arm == &chain.bodies.front();
        out_.open(arm.line, is_first ? test : (test.empty() ? "else" : "else " + test), "", !is_first);
        statements(arm.bodies);
        out_.close();
    }
}

void RoutineWriter::switch_on(const Stmt& choice) {
    out_.open(choice.line, "switch (" + text(choice.expressions[0]) + ")");
    enclosing_.push_back({choice.label, false, false});
    for (const Stmt& arm : choice.bodies) {
        std::string labels = arm.expressions.empty() ? "default:" : "";
        for (const Expr& match : arm.expressions) {
            labels += fmt::format("{}case {}:", labels.empty() ? "" : " ",
                                  match.is(ir::ExprKind::global)
                                      ? text(match)
                                      : context_.constant(match.type, match.known.value_or(0)).text);
        }
        out_.comment(arm.comments.or_empty());
        out_.open(arm.line, labels);
        statements(arm.bodies);
        if (arm.bodies.empty() || !ir::is_jump(arm.bodies.back())) out_.write(0, "break;");
        out_.close();
    }
    if (std::ranges::none_of(choice.bodies, [](const Stmt& arm) { return arm.expressions.empty(); }))
        out_.write(choice.line, "default: break;");
    enclosing_.pop_back();
    out_.close();
    land("after", choice.label);
}

void RoutineWriter::loop(const Stmt& loop, const std::string& start) {
    const ir::Block& step = loop.bodies[1].bodies;
    const bool has_step_in_head = std::ranges::all_of(step, is_expression);
    const std::string test = loop.expressions.empty() ? "" : text(loop.expressions[0]);
    std::string steps;
    for (const Stmt& part : std::span(step).first(has_step_in_head ? step.size() : 0))
        steps += (steps.empty() ? " " : ", ") + simple(part);
    out_.open(loop.line,
              start.empty() && steps.empty() ? fmt::format("while ({})", test.empty() ? "true" : test)
                                             : fmt::format("for ({}; {};{})", start, test, steps),
              loop.flag ? "MIGOI_TICK;" : "");
    enclosing_.push_back({loop.label, true, has_step_in_head});
    if (has_step_in_head && !is_continued_from_inner_loop(loop)) {
        statements(loop.bodies[0].bodies);
    } else {
        block(loop.bodies[0]);
        land("next", loop.label);
        if (!has_step_in_head) statements(step);
    }
    enclosing_.pop_back();
    out_.close();
    land("after", loop.label);
}

}  // namespace migoi::compiler::cpp
