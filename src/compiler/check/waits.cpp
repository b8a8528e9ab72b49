// Whatever suspends, starts a fiber or changes state.
#include <algorithm>

#include "compiler/check/body.hpp"

namespace migoi::compiler {

using ir::Local;
using ir::RoutineKind;
using ir::StmtKind;
using ir::TypeKind;
using ir::WaitKind;

bool BodyChecker::may_wait(Span span, std::string_view what) {
    const ir::Routine& own = routine();
    if (own.can_wait()) return true;
    Diagnostic& report = diagnostics_.error(Code::bad_wait, span, "only states and tasks may use {}", what);
    if (own.kind == RoutineKind::function && own.is_declared()) {
        report.help(fmt::format("declare `{}` as a `task`, and call it with `wait` or `start`", own.name));
    } else {
        report.help("move it to a task, and `start` that here");
    }
    return false;
}

void BodyChecker::emit_wait(ir::Wait point, Expr flow) {
    point.line = line_;
    point.nesting = nesting_;
    if (statement_ != nullptr) {
        point.label = statement_->label.text;
        const Span span = statement_->span;
        const std::string_view text = text_of(checker_.sources, span);
        // Each wait of a statement keeps the whole of it.
        if (checker_.expansion.spend_on_text(text, span)) point.text = text;
        std::erase_if(point.text, [](char c) { return c == ' ' || c == '\t' || c == '\n'; });
    }
    routine().waits.push_back(std::move(point));
    emit({.kind = StmtKind::wait,
          .number = static_cast<std::uint32_t>(routine().waits.size()),
          .expressions = ir::list(std::move(flow))});
}

void BodyChecker::emit_wait_a_frame(WaitKind kind) {
    emit_wait({kind}, build_.builtin("$wait_frames", ir::list(build_.integer(1))));
}

ir::Expr BodyChecker::wait(const ast::Expr& source, const ast::Name* result_name) {
    const bool is_allowed = may_wait(source.span, "`wait`");
    Expr result = build_.nothing();
    if (source.kind == ast::Expr::Kind::wait_for) {
        result = wait_for(source, result_name);
    } else if (source.operands.empty()) {
        emit_wait_a_frame(WaitKind::frames);
    } else if (source.kind == ast::Expr::Kind::wait_frames) {
        emit_wait({WaitKind::frames},
                  build_.builtin("$wait_frames", ir::list(value(source.operands[0], type(TypeKind::int32)))));
    } else if (source.kind == ast::Expr::Kind::wait_seconds) {
        emit_wait({WaitKind::seconds},
                  build_.builtin("$wait_seconds", ir::list(value(source.operands[0], type(TypeKind::float64)))));
    } else {
        Expr test = build_.negation(condition(source.operands[0]));
        emit(ir::loop(std::move(test), gather([&] { emit_wait_a_frame(WaitKind::until); }), {},
                      routine().add_label("until"), false));
    }
    return is_allowed || !result.type->is(TypeKind::nothing) ? result : error(source.span);
}

ir::Expr BodyChecker::wait_for(const ast::Expr& source, const ast::Name* result_name) {
    const ast::Expr& awaited = source.operands[0];
    if (const Type* event = type_named_by(awaited); event != nullptr && event->is_event)
        return wait_event(source, checker_.complete(event, awaited.span), result_name);
    Expr task = awaited.kind == ast::Expr::Kind::call ? call(awaited) : expression(awaited);
    if (task.is_error()) return task;
    if (!source.fields.empty())
        diagnostics_.error(Code::bad_wait, source.fields[0].span, "`{}` belongs to a wait for an event",
                           source.fields[0].text);
    if (task.type->is(TypeKind::fiber)) {
        emit_wait({WaitKind::fiber}, build_.builtin("$wait_fiber", ir::list(std::move(task))));
        return build_.nothing();
    }
    if (!task.is(ir::ExprKind::new_task)) {
        Diagnostic& report =
            diagnostics_.error(Code::bad_wait, awaited.span, "this is not a task, a fiber or an event");
        if (task.type->is_number())
            report.fix("say `frames` or `seconds`",
                       {awaited.span.after(), task.type->is_real() ? " seconds" : " frames"});
        if (task.type->is(TypeKind::boolean)) report.fix("write `wait until`", {awaited.span.before(), "until "});
        if (task.is(ir::ExprKind::call) && task.type->is(TypeKind::nothing))
            report.help("a function is called without `wait`");
        return error(source.span);
    }
    const Type* result = task.routine->result;
    ir::Wait point{.kind = WaitKind::task, .callee = task.routine->key};
    if (result_name != nullptr && !result->is(TypeKind::nothing))
        emit(ir::let(point.result = routine().add_local(result_name->text, result, Local::Kind::temporary)));
    std::optional<Expr> entity = entity_of_task(task);
    if (entity) point.kind = WaitKind::remote_task;
    emit_wait(point, entity ? build_.builtin("$wait_task_on", ir::list(std::move(*entity), std::move(task)))
                            : build_.builtin("$wait_task", ir::list(std::move(task))));
    return point.result != nullptr ? ir::read(point.result) : build_.nothing();
}

ir::Expr BodyChecker::wait_event(const ast::Expr& source, const Type* event, const ast::Name* result_name) {
    ir::Wait point{.kind = WaitKind::event, .callee = event->name};
    Expr entity = me();
    for (std::size_t i = 0; i < source.fields.size(); ++i) {
        const ast::Expr& clause = source.operands[i + 1];
        if (source.fields[i].text == "on") {
            entity = value(clause, type(TypeKind::entity));
            continue;
        }
        ir::Routine& filter = *(point.filter = &add_nested(RoutineKind::filter, "filter", clause.span));
        filter.result = type(TypeKind::boolean);
        filter.parameters = {
            filter.add_local(result_name != nullptr ? result_name->text : "event", event, Local::Kind::parameter)};
        filter.parameters[0]->is_read_only = true;
        Context context{&filter, context_};
        context_ = &context;
        filter.body = gather([&] {
            if (result_name != nullptr) bind({*result_name, filter.parameters[0]});
            emit({.kind = StmtKind::return_from, .line = filter.line, .expressions = ir::list(condition(clause))});
        });
        context_ = context.outer;
    }
    if (result_name != nullptr)
        emit(ir::let(point.result = routine().add_local(result_name->text, event, Local::Kind::temporary)));
    if (sender_ != nullptr)
        emit(ir::let(point.sender = routine().add_local("event_sender", sender_->type, Local::Kind::temporary)));
    emit_wait(point, build_.builtin("$wait_event", ir::list(std::move(entity)), event));
    if (sender_ != nullptr) emit(ir::assign(read(sender_), ir::read(point.sender)));
    return point.result != nullptr ? ir::read(point.result) : build_.nothing();
}

std::optional<ir::Expr> BodyChecker::entity_of_task(Expr& task) {
    Expr& runner = task.operands[0];
    if (runner.is(ir::ExprKind::self) || runner.is(ir::ExprKind::me)) return std::nullopt;
    if (runner.is(ir::ExprKind::instance)) {
        runner.operands[0] = hold(std::move(runner.operands[0]), "runner");
        return conversions_.coerce(runner.operands[0], type(TypeKind::entity));
    }
    runner = hold(build_.builtin("$alive", ir::list(std::move(runner))), "runner");
    return runner;
}

ir::Expr BodyChecker::start(const ast::Expr& source) {
    const ast::Expr& started = source.operands[0];
    if (recorder_ != nullptr && stands_for_cursor(started)) return error(source.span);
    Expr task = started.kind == ast::Expr::Kind::call ? call(started) : error(started.span);
    if (!task.is(ir::ExprKind::new_task)) {
        if (!task.is_error() || started.kind != ast::Expr::Kind::call)
            diagnostics_.error(Code::bad_wait, started.span, "`start` takes a call of a task, as in `start patrol()`");
        return error(source.span);
    }
    return sequence([&] {
        Expr entity = entity_of_task(task).value_or(me());
        return build_.builtin(source.flag ? "$start_detached" : "$start", ir::list(std::move(entity), std::move(task)));
    });
}

void BodyChecker::branches(const ast::Stmt& source) {
    const bool races = source.kind == ast::Stmt::Kind::race;
    may_wait(source.span, races ? "`race`" : "`sync`");
    ir::Wait point{races ? WaitKind::race : WaitKind::sync};
    for (const ast::Stmt& branch : source.bodies) {
        point.branches.push_back(&add_nested(RoutineKind::branch, "branch", branch.span));
        if (branch.kind == ast::Stmt::Kind::block) point.branches.back()->comments = branch.comments.or_empty();
        check_nested(*point.branches.back(), branch);
    }
    const auto can_end = [](const ir::Routine* branch) {
        return branch->body.back().is(StmtKind::finish) && !branch->body.back().flag;
    };
    const bool always_returns =
        races ? std::ranges::none_of(point.branches, can_end) : !std::ranges::all_of(point.branches, can_end);
    Local* returned = std::exchange(context_->returned, nullptr);
    if (returned != nullptr) emit(ir::let(returned));
    emit_wait(std::move(point), build_.builtin("$wait_branches", {}));
    if (returned == nullptr) return;
    if (always_returns) return emit_return(*context_);
    emit(ir::if_then(ir::read(returned), gather([&] { emit_return(*context_); })));
}

Local* BodyChecker::add_lasting(const std::string& name, const Type* type) const {
    ir::Routine& root = *own_context_.routine;
    return root.lasting.emplace_back(root.add_local(name, type, Local::Kind::variable));
}

void BodyChecker::every(const ast::Stmt& source) {
    may_wait(source.span, "`every`");
    Expr timer = read(add_lasting("timer", type(TypeKind::timer)));
    Expr period = value(source.expressions[0], type(source.flag ? TypeKind::float64 : TypeKind::int32));
    Expr is_due =
        build_.builtin(source.flag ? "$every_seconds" : "$every_frames", ir::list(std::move(timer), std::move(period)));
    emit(ir::if_then(std::move(is_due), body_of(source.bodies[0])));
}

void BodyChecker::go(const ast::Stmt& source) {
    const ir::Routine& own = routine();
    const bool cleans_up = own.kind == RoutineKind::defer || context_->is_exit;
    const bool has_result = !own.can_wait() && !own.result->is(TypeKind::nothing) && !own.result->is(TypeKind::error);
    if (cleans_up) {
        diagnostics_.error(Code::bad_goto, source.span, "`goto` cannot stand in {}",
                           context_->is_exit ? "`exit`" : "a `defer`");
    } else if (has_result) {
        diagnostics_.error(Code::bad_goto, source.span, "`goto` ends a function, so the function must be `void`");
        has_unreadable_code_ = true;
    } else if (!own.has_self) {
        diagnostics_.error(Code::bad_goto, source.span, "`goto` needs an instance of a model, and there is none here");
        return;
    }
    Expr state = value(source.expressions[0], type(TypeKind::state));
    if (recorder_ != nullptr) recorder_->states_for(source.expressions[0], where_.model);
    if (cleans_up || has_result) return;
    emit(ir::evaluate(
        build_.builtin(source.flag ? "$go_next" : "$go", ir::list(self(source.span, "`goto`"), std::move(state)))));
    if (!own.can_wait()) emit(ir::statement(StmtKind::return_from));
}

void BodyChecker::stop(const ast::Stmt& source) {
    if (may_wait(source.span, "`stop`")) emit(ir::evaluate(build_.builtin("$stop", {})));
}

}  // namespace migoi::compiler
