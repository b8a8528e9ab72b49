#include <algorithm>

#include "compiler/check/body.hpp"
#include "compiler/common/backwards.hpp"

namespace migoi::compiler {

using ir::Local;
using ir::StmtKind;
using ir::TypeKind;

ir::Label BodyChecker::begin_target(const ast::Stmt& source, bool is_loop) {
    const std::string& name = source.label.text;
    const bool is_block = source.kind == ast::Stmt::Kind::block;
    const ir::Label label = routine().add_label(name.empty() ? (is_loop ? "loop" : "switch") : name);
    context_->targets.push_back({name, label, is_loop, is_block, source.label.span});
    if (recorder_ != nullptr) recorder_->label(source.label.span, source.label.span);
    return label;
}

/// Ends what `begin_target` began.
ir::Block BodyChecker::loop_body(const ast::Stmt& source) {
    ir::Block body = body_of(source);
    context_->targets.pop_back();
    return body;
}

void BodyChecker::while_loop(const ast::Stmt& source) {
    Expr test = condition(source.expressions[0]);
    const ir::Label label = begin_target(source, true);
    emit(ir::loop(std::move(test), loop_body(source.bodies[0]), {}, label));
}

void BodyChecker::for_loop(const ast::Stmt& source) {
    if (source.bodies[0].kind != ast::Stmt::Kind::block) statement_by_kind(source.bodies[0]);
    std::optional<Expr> test;
    if (!source.expressions.empty()) test = condition(source.expressions[0]);
    ir::Block step = gather([&] {
        for (const ast::Stmt& part : source.bodies[1].bodies) statement_by_kind(part);
    });
    const ir::Label label = begin_target(source, true);
    emit(ir::loop(std::move(test), loop_body(source.bodies[2]), std::move(step), label));
}

void BodyChecker::for_range(const ast::Stmt& source) {
    const ast::Variable& variable = source.variables[0];
    Exprs ends = operands(source.expressions);
    const Type* counted = variable.type ? checker_.value_type(*variable.type, where_) : conversions_.common_type(ends);
    if (counted == nullptr ||
        (!counted->is_between(TypeKind::int32, TypeKind::uint64) && !counted->is(TypeKind::error))) {
        diagnostics_.error(Code::type_mismatch, ends[0].span.to(ends[1].span),
                           "a range counts in one of `int`, `uint`, `int64` and `uint64`");
        counted = type(TypeKind::error);
    }
    for (Expr& end : ends) end = conversions_.coerce(std::move(end), counted);
    Local* counter = add_variable(variable.name, counted);
    counter->is_read_only = true;
    const bool can_start_last = ends[0].known.has_value();
    if (can_start_last) ends[1] = hold(std::move(ends[1]), variable.name.text + "_end");
    emit(ir::let(counter, std::move(ends[0])));
    if (!can_start_last) ends[1] = hold(std::move(ends[1]), variable.name.text + "_end");
    const ir::Label label = begin_target(source, true);
    count(counter, std::move(ends[1]), label, loop_body(source.bodies[0]));
}

void BodyChecker::for_each(const ast::Stmt& source) {
    const ast::Variable& variable = source.variables[0];
    Expr items = value(source.expressions[0]);
    const bool skips_destroyed = items.is_builtin("$all") || items.is_builtin("$near");
    if (const Type* map = items.type; map->is(TypeKind::map))
        items = build_.builtin("keys", ir::list(std::move(items)), map, build_.types().array_of(map->key));
    if (!items.type->is_array() && !items.is_error()) {
        diagnostics_.error(Code::type_mismatch, items.span, "`for` cannot go over `{}`", items.type->name)
            .help(items.type->is(TypeKind::string) ? "go over its `code_points()`"
                                                   : (items.type->is_integer() ? "a range is written `0..n`" : ""));
        items = error(items.span);
    }
    items = hold(std::move(items), variable.name.text + "_list");
    Local* counter = routine().add_local(variable.name.text + "_index", type(TypeKind::int32), Local::Kind::variable);
    emit(ir::let(counter, build_.integer(0)));

    Expr item =
        items.is_error() ? items : ir::element_of(items, ir::read(counter), !items.type->is(TypeKind::bit_array));
    item = variable.type ? conversions_.coerce(std::move(item), checker_.value_type(*variable.type, where_))
                         : conversions_.settle(std::move(item));
    Local* local = add_variable(variable.name, item.type);
    local->is_read_only = true;
    const ir::Label label = begin_target(source, true);
    ir::Block body = ir::list(ir::let(local, std::move(item)));
    if (skips_destroyed)
        body.push_back(ir::if_then(build_.builtin("$is_null", ir::list(ir::read(local))),
                                   ir::list(ir::jump(StmtKind::continue_loop, label))));
    const std::size_t waits = routine().waits.size();
    std::ranges::move(loop_body(source.bodies[0]), std::back_inserter(body));
    // What lives across a wait can come from a save, which nothing vouches for.
    if (routine().waits.size() != waits) {
        ir::walk_expressions(body.front(), [](Expr& part) { part.flag = part.flag && !part.is(ir::ExprKind::index); });
    }
    count(counter, value_member(items, {"length", {}}).value_or(error({})), label, std::move(body));
}

void BodyChecker::count(Local* counter, Expr end, ir::Label label, ir::Block body) {
    const Type* counted = counter->type;
    if (counted->is(TypeKind::error) || end.is_error()) return;
    Expr next =
        build_.overload("+", counted, ir::list(ir::make(ir::ExprKind::current, counted), ir::constant(counted, 1)));
    ir::Stmt step = ir::statement(StmtKind::update, ir::list(ir::read(counter), std::move(next)));
    // A save can put a waiting loop's counter beyond its end.
    step.flag = true;
    ir::walk_statements(body, [&](const ir::Stmt& part) { step.flag = step.flag && !part.is(StmtKind::wait); });
    emit(ir::loop(build_.overload("<", counted, ir::list(ir::read(counter), std::move(end))), std::move(body),
                  ir::list(std::move(step)), label));
}

void BodyChecker::jump(const ast::Stmt& source) {
    const bool continues = source.kind == ast::Stmt::Kind::continue_loop;
    const std::string& name = source.label.text;
    const auto is_meant = [&](const JumpTarget& target) {
        return (name.empty() ? !target.is_block : target.name == name) && (target.is_loop || !continues);
    };
    const std::string_view word = continues ? "continue" : "break";
    std::vector<std::string> labels;
    for (const Context* context = context_; context != nullptr; context = context->outer) {
        for (const JumpTarget& target : backwards(context->targets)) {
            labels.push_back(target.name);
            if (!is_meant(target)) continue;
            if (recorder_ != nullptr) recorder_->label(source.label.span, target.span);
            if (context == context_)
                return emit(ir::jump(continues ? StmtKind::continue_loop : StmtKind::break_out, target.label));
            diagnostics_.error(
                Code::bad_jump, source.span, "`{}` cannot leave {}", word,
                routine().kind == ir::RoutineKind::defer ? "a `defer`" : "a branch of a `race` or `sync`");
            return;
        }
    }
    if (name.empty()) {
        diagnostics_.error(Code::bad_jump, source.span, "`{}` is not inside a loop", word);
    } else {
        diagnostics_.error(Code::bad_jump, source.label.span, "no loop around this is labelled `{}`", name)
            .suggest(name, labels);
    }
}

}  // namespace migoi::compiler
