#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "compiler/cpp/routine_writer.hpp"
#include "compiler/cpp/spelling.hpp"
#include "compiler/ir/build.hpp"

namespace migoi::compiler::cpp {
namespace {

using ir::TypeKind;
using Kind = ir::Stmt::Kind;

bool declares(const ir::Stmt& statement) {
    return (statement.is(Kind::let) || statement.is(Kind::bind)) && !statement.local->is_in_frame();
}

bool is_expression(const ir::Stmt& statement) {
    return statement.is(Kind::assign) || statement.is(Kind::update) || statement.is(Kind::evaluate) ||
           statement.is(Kind::append);
}

/// Whether the statements are the start of a `for` and its loop, and then only what ends their scope.
bool is_for(std::span<const ir::Stmt> rest) {
    return rest.size() >= 2 && rest[0].is(Kind::let) && rest[1].is(Kind::loop) && rest[0].line == rest[1].line &&
           !rest[1].bodies[1].bodies.empty() && (rest[0].local->is_in_frame() || !rest[0].local->is_jumped_over) &&
           std::ranges::all_of(rest.subspan(2), [](const ir::Stmt& after) { return after.is(Kind::release); });
}

}  // namespace

void RoutineWriter::statements(std::span<const Stmt> all) {
    for (std::size_t i = 0; i < all.size(); ++i) {
        out_.comments_before(all[i].line, all[i].comments);
        out_.comment_after(all[i].comments.after);
        if (is_for(all.subspan(i))) {
            const std::string start = let(all[i]);
            loop(all[++i], start);
        } else {
            statement(all[i]);
        }
    }
    for (const Stmt& declaration : all | std::views::filter(declares)) scope_.release(locals_.at(declaration.local));
}

void RoutineWriter::statement(const Stmt& statement) {
    switch (statement.kind) {
        case Kind::block:
        case Kind::debug_only: return block(statement);
        case Kind::if_else: return if_else(statement);
        case Kind::switch_on: return switch_on(statement);
        case Kind::loop: return loop(statement, "");
        default: return out_.write(statement.line, simple(statement) + ";");
    }
}

std::string RoutineWriter::simple(const Stmt& statement) {
    const std::span<const Expr> operands = statement.expressions;
    switch (statement.kind) {
        case Kind::let:
        case Kind::bind: return let(statement);
        case Kind::assign: return assignment(operands[0], operands[1]);
        case Kind::update: return update(statement);
        case Kind::append:
            return fmt::format("{}(cx, {}{})", support("append_text"), place(operands[0], Access::write),
                               parts(operands.subspan(1)));
        case Kind::evaluate: {
            const bool is_call = operands[0].is(Expr::Kind::call) || operands[0].type->is(TypeKind::nothing) ||
                                 operands[0].type->is(TypeKind::fiber);
            return is_call ? text(operands[0]) : fmt::format("{}({})", support("discard"), text(operands[0]));
        }
        case Kind::break_out:
        case Kind::continue_loop: return jump(statement);
        case Kind::return_from: {
            const bool is_implicit_move =
                !operands.empty() && operands[0].is(Expr::Kind::move) && !operands[0].operands[0].local->is_in_frame();
            return operands.empty() ? "return"
                                    : "return " + (is_implicit_move ? borrowed(operands[0]) : text(operands[0]));
        }
        case Kind::finish: return fmt::format("return {}::{}", support("Flow"), statement.flag ? "escaped" : "done");
        case Kind::wait: return fmt::format("MIGOI_WAIT({}, {})", statement.number, text(operands[0]));
        case Kind::defer:
            return fmt::format("f.migoi_defer = {} /* {} */", statement.number,
                               names_.of(routine_.defers[statement.number - 1].routine).code);
        case Kind::run_defers: return fmt::format("{}(cx, f, {})", support("run_defers"), statement.number);
        case Kind::release: return fmt::format("{}({})", support("reset"), local(statement.local));
        case Kind::open_frame: {
            const std::string& frame = names_.of(&routine_).frame;
            return fmt::format("auto& f = {}<{}>(cx, {}_link, {}, {})", support("open_frame"), frame, "migoi_" + frame,
                               routine_.has_self ? "this" : "nullptr",
                               routine_.outer != nullptr ? "&" + frames_.at(routine_.outer) : "nullptr");
        }
        case Kind::close_frame: return support("close_frame") + "(cx)";
        default: return "MIGOI_LEAVE_IF_INTERRUPTED";
    }
}

std::string RoutineWriter::let(const Stmt& statement) {
    ir::Local* variable = statement.local;
    const Expr nothing = ir::zero(variable->type);
    const Expr& value = statement.expressions.empty() ? nothing : statement.expressions[0];
    if (variable->is_in_frame()) return assignment(ir::read(variable), value);
    const std::string type = context_.type(variable->type);
    if (statement.is(Kind::bind)) {
        const std::string target = place(value, variable->is_read_only ? Access::read : Access::write);
        return fmt::format("{}{}& {} = {}", variable->is_read_only ? "const " : "", type, declare(variable), target);
    }
    const std::string initial = value.is(Expr::Kind::zero) ? "{}" : text(value);
    const std::string name = declare(variable);
    // A resume may jump past a declaration, but not past an initialisation.
    if (variable->is_jumped_over) return fmt::format("{0} {1}; {1} = {2}", type, name, initial);
    const bool is_const = !changed_.contains(variable) && variable->type->kind < TypeKind::timer;
    return fmt::format("{}{} {}{}{}", is_const ? "const " : "", type, name, value.is(Expr::Kind::zero) ? "" : " = ",
                       initial);
}

std::string RoutineWriter::assignment(const Expr& target, const Expr& value) {
    const std::string left = place(target, Access::replace);
    if (!value.is(Expr::Kind::zero)) return left + " = " + text(value);
    return target.type->is_borrowed() ? fmt::format("{}({})", support("reset"), left) : left + " = {}";
}

std::string RoutineWriter::update(const Stmt& statement) {
    const std::string target = place(statement.expressions[0], Access::write);
    const Expr& change = statement.expressions[1];
    if (statement.flag) return "++" + target;
    const std::string& op = change.builtin->cpp;
    const bool wraps = op.starts_with("wrap");
    return fmt::format("{} {}= {}", wraps ? support("wrap") + "(" + target + ")" : target,
                       op.substr(wraps ? op.size() - 1 : 0), text(change.operands[1]));
}

std::string RoutineWriter::label_name(const std::string& prefix, ir::Label label) const {
    return identifier(fmt::format("{}_{}_{}", prefix, routine_.labels[label], label));
}

std::string RoutineWriter::jump(const Stmt& statement) {
    const bool breaks = statement.is(Kind::break_out);
    for (const Enclosing& around : enclosing_ | std::views::reverse) {
        if (around.label == statement.label && (breaks || around.can_continue)) return breaks ? "break" : "continue";
        if (breaks || around.is_loop) break;
    }
    return "goto " + *needed_labels_.insert(label_name(breaks ? "after" : "next", statement.label)).first;
}

void RoutineWriter::land(const std::string& prefix, ir::Label label) {
    if (const std::string name = label_name(prefix, label); needed_labels_.contains(name)) out_.write(name + ":;");
}

void RoutineWriter::block(const Stmt& block) {
    const std::span<const Stmt> all = block.bodies;
    const auto declarations = std::ranges::count_if(all, declares);
    const bool is_whole_for = declarations == 1 && !all.empty() && declares(all[0]) && is_for(all);
    const bool needs_braces = block.is(Kind::debug_only) || (declarations > 0 && !is_whole_for);
    if (needs_braces) out_.open(block.line, block.is(Kind::debug_only) ? "if constexpr (MIGOI_CHECKS)" : "");
    statements(all);
    if (needs_braces) out_.close();
    land("after", block.label);
}

void RoutineWriter::if_else(const Stmt& chain) {
    for (const Stmt& arm : chain.bodies) {
        const std::string test = arm.expressions.empty() ? "" : "if (" + text(arm.expressions[0]) + ")";
        if (&arm == &chain.bodies.front()) {
            out_.open(arm.line, test);
        } else {
            out_.reopen(arm.line, test.empty() ? "else" : "else " + test);
        }
        statements(arm.bodies);
    }
    out_.close();
}

void RoutineWriter::switch_on(const Stmt& choice) {
    out_.open(choice.line, "switch (" + text(choice.expressions[0]) + ")");
    enclosing_.push_back({choice.label, false, false});
    for (const Stmt& arm : choice.bodies) {
        std::string labels = arm.expressions.empty() ? "default:" : "";
        for (const Expr& match : arm.expressions) {
            labels +=
                fmt::format("{}case {}:", labels.empty() ? "" : " ",
                            match.is(Expr::Kind::global) ? text(match)
                                                         : context_.constant(match.type, match.known.value_or(0)).text);
        }
        out_.comments_before(arm.line, arm.comments);
        out_.open(arm.line, labels);
        statements(arm.bodies);
        if (arm.bodies.empty() || !ir::is_jump(arm.bodies.back())) out_.write("break;");
        out_.close();
    }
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
    out_.open(loop.line, start.empty() && steps.empty() ? fmt::format("while ({})", test.empty() ? "true" : test)
                                                        : fmt::format("for ({}; {};{})", start, test, steps));
    if (loop.flag) out_.append("MIGOI_TICK;");
    enclosing_.push_back({loop.label, true, has_step_in_head});
    if (has_step_in_head) {
        statements(loop.bodies[0].bodies);
    } else {
        block(loop.bodies[0]);
        land("next", loop.label);
        statements(step);
    }
    enclosing_.pop_back();
    out_.close();
    land("after", loop.label);
}

}  // namespace migoi::compiler::cpp
