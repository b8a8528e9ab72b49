#include <algorithm>

#include "compiler/check/body.hpp"

namespace migoi::compiler {

using ir::Local;
using ir::StmtKind;
using ir::TypeKind;

namespace {

std::string_view nesting_step(const ast::Stmt& source) {
    using enum ast::Stmt::Kind;
    switch (source.kind) {
        case if_else: return "/if";
        case while_loop: return "/while";
        case for_loop:
        case for_range:
        case for_each: return "/for";
        case switch_on: return "/switch";
        case every: return "/every";
        default: return "";
    }
}

}  // namespace

void BodyChecker::emit(ir::Stmt statement) {
    if (statement.line == 0) statement.line = line_;
    out_->push_back(std::move(statement));
}

void BodyChecker::statement(const ast::Stmt& source) {
    const std::uint32_t outer_line = std::exchange(line_, checker_.line_of(source.span));
    const std::size_t first = out_->size();
    const ast::Stmt* outer = std::exchange(statement_, &source);
    const std::size_t outer_nesting = nesting_.size();
    nesting_ += nesting_step(source);
    refuse_debug_calls();
    statement_by_kind(source);
    nesting_.resize(outer_nesting);
    statement_ = outer;
    refuse_debug_calls();
    if (out_->size() > first) (*out_)[first].comments = source.comments;
    line_ = outer_line;
}

void BodyChecker::statement_by_kind(const ast::Stmt& source) {
    using enum ast::Stmt::Kind;
    switch (source.kind) {
        case invalid:
        case switch_case: has_unreadable_code_ = true; break;
        case block: {
            const ir::Label label = source.label.text.empty() ? 0 : begin_target(source, false);
            emit(ir::block(label != 0 ? loop_body(source) : body_of(source), label));
            break;
        }
        case variables:
            for (const ast::Variable& variable : source.variables) declare(variable);
            break;
        case destructure: this->destructure(source); break;
        case expression: expression_statement(source.expressions[0]); break;
        case if_else: this->if_else(source); break;
        case while_loop: this->while_loop(source); break;
        case for_loop: emit(ir::block(gather([&] { this->for_loop(source); }))); break;
        case for_range: emit(ir::block(gather([&] { this->for_range(source); }))); break;
        case for_each: emit(ir::block(gather([&] { this->for_each(source); }))); break;
        case switch_on: this->switch_on(source); break;
        case break_out:
        case continue_loop: jump(source); break;
        case return_from: this->return_from(source); break;
        case go: this->go(source); break;
        case stop: this->stop(source); break;
        case defer: this->defer(source); break;
        case race:
        case sync: branches(source); break;
        case every: this->every(source); break;
    }
}

void BodyChecker::note_braces(const ast::Stmt& source) {
    if (source.kind != ast::Stmt::Kind::block && source.kind != ast::Stmt::Kind::switch_on) return;
    ir::Routine& own = routine();
    own.braces.push_back({checker_.line_of(source.span) - own.line, checker_.line_of(source.span.after()) - own.line});
}

ir::Block BodyChecker::body_of(const ast::Stmt& source) {
    note_braces(source);
    return gather([&] {
        if (source.kind != ast::Stmt::Kind::block) return statement(source);
        for (const ast::Stmt& inner : source.bodies) statement(inner);
    });
}

void BodyChecker::refuse_debug_calls() {
    for (const ast::Name& call : std::exchange(debug_calls_, {})) {
        diagnostics_.error(Code::bad_debug, call.span,
                           "the final configuration has no `{}`, so its result is only for `debug` code and asserts",
                           call.text);
    }
}

void BodyChecker::bind(Binding binding) {
    if (const auto [place, is_new] = innermost_.try_emplace(binding.name.text, bindings_.size()); !is_new) {
        const std::size_t earlier = std::exchange(place->second, bindings_.size());
        binding.shadowed = earlier;
        if (earlier >= scope_start_ && binding.name.text != "_")
            checker_.report_duplicate(binding.name, bindings_[earlier].name.span);
    }
    if (recorder_ != nullptr) recorder_->local(binding.name.span, binding.name, *binding.local);
    binding.local->is_named = true;
    bindings_.push_back(std::move(binding));
}

void BodyChecker::unbind_from(std::size_t first) {
    for (; bindings_.size() > first; bindings_.pop_back()) {
        const Binding& last = bindings_.back();
        const auto place = innermost_.find(last.name.text);
        if (last.shadowed) {
            place->second = *last.shadowed;
        } else {
            innermost_.erase(place);
        }
    }
}

Local* BodyChecker::add_variable(const ast::Name& name, const Type* type) {
    Local* local = routine().add_local(name.text, type, Local::Kind::variable);
    bind({name, local});
    return local;
}

ir::Expr BodyChecker::hold(Expr value, const std::string& name) {
    const bool is_fixed =
        value.is(ir::ExprKind::local) && (value.local->is_read_only || value.local->kind == Local::Kind::temporary);
    if (is_fixed || value.known || value.is_error() || value.is(ir::ExprKind::text) || value.is(ir::ExprKind::me))
        return value;
    Local* temporary = routine().add_local(name, value.type, Local::Kind::temporary);
    const Span span = value.span;
    emit(ir::let(temporary, std::move(value)));
    Expr held = ir::read(temporary);
    held.span = span;
    return held;
}

void BodyChecker::declare(const ast::Variable& variable) {
    const Type* declared = variable.type ? checker_.value_type(*variable.type, where_) : nullptr;
    const bool waits = variable.value && variable.value->is_wait() && !variable.is_const;
    Expr initial = waits ? right_side(*variable.value, variable.name) : initial_value(variable, declared);
    if (waits)
        initial = declared != nullptr ? conversions_.coerce(std::move(initial), declared)
                                      : conversions_.settle(std::move(initial));
    if (waits && initial.is(ir::ExprKind::local)) {
        initial.local->kind = Local::Kind::variable;
        initial.local->was = variable.was;
        return bind({variable.name, initial.local});
    }
    Local* local = add_variable(variable.name, declared != nullptr ? declared : initial.type);
    local->is_read_only = variable.is_const;
    local->was = variable.was;
    if (variable.is_const) bindings_.back().constant = initial;
    emit(initial.is(ir::ExprKind::zero) ? ir::let(local) : ir::let(local, std::move(initial)));
}

void BodyChecker::destructure(const ast::Stmt& source) {
    const Expr all = hold(conversions_.settle(right_side(source.expressions[0], {"results", source.span})), "results");
    const bool fits = all.type->is(TypeKind::tuple) && all.type->fields.size() == source.variables.size();
    if (!fits && !all.is_error()) {
        diagnostics_.error(Code::type_mismatch, source.expressions[0].span, "expected {} results, but this is `{}`",
                           source.variables.size(), all.type->name);
    }
    for (std::size_t i = 0; i < source.variables.size(); ++i) {
        Expr item = fits ? conversions_.settle(ir::field_of(all, &all.type->fields[i])) : error(all.span);
        Local* local = add_variable(source.variables[i].name, item.type);
        emit(ir::let(local, std::move(item)));
    }
    if (fits && all.type->is_managed && all.local->kind == Local::Kind::temporary)
        emit(ir::assign(all, ir::zero(all.type)));
}

void BodyChecker::expression_statement(const ast::Expr& source) {
    using enum ast::Expr::Kind;
    if (source.kind == assignment || source.kind == increment) return this->assignment(source);
    if (source.is_wait()) {
        wait(source, nullptr);
        return;
    }
    Expr result = this->expression(source);
    if (result.is_error()) {
        has_unreadable_code_ = true;
        debug_calls_.clear();
        return;
    }
    const bool is_inert = result.is(ir::ExprKind::builtin) && !result.type->is(TypeKind::nothing) &&
                          result.builtin->effects == core::effect::pure &&
                          (result.operands.empty() || result.builtin->parameters[0].passing != core::Passing::inout);
    if ((source.kind != call && source.kind != spawn && source.kind != start) || is_inert) {
        diagnostics_.error(Code::no_effect, source.span, "this gives a value and does nothing with it")
            .help(source.name.text == "==" ? "an assignment is written with one `=`" : "");
    }
    const bool is_debug = result.is(ir::ExprKind::call) && result.routine->is_debug && !where_.is_debug;
    if (is_debug) debug_calls_.clear();
    ir::Stmt evaluation = ir::evaluate(std::move(result));
    emit(is_debug ? ir::statement(StmtKind::debug_only, {}, ir::list(std::move(evaluation))) : std::move(evaluation));
}

void BodyChecker::if_else(const ast::Stmt& source) {
    ir::Stmt chain{.kind = StmtKind::if_else};
    for (std::size_t i = 0; i < source.bodies.size(); ++i) {
        const bool has_test = i < source.expressions.size();
        ir::Stmt arm{
            .kind = StmtKind::arm,
            .line = i == 0 ? line_ : checker_.line_of(has_test ? source.expressions[i].span : source.bodies[i].span)};
        const std::uint32_t line = std::exchange(line_, arm.line);
        if (has_test) arm.expressions.push_back(condition(source.expressions[i]));
        arm.bodies = body_of(source.bodies[i]);
        chain.bodies.push_back(std::move(arm));
        line_ = line;
    }
    emit(std::move(chain));
}

void BodyChecker::switch_on(const ast::Stmt& source) {
    Expr subject = value(source.expressions[0]);
    const Type* type = subject.type;
    if ((!type->is_scalar() || type->is_real()) && !type->is(TypeKind::string) && !subject.is_error()) {
        diagnostics_.error(Code::type_mismatch, subject.span, "`switch` cannot choose by `{}`", type->name)
            .help("it takes integers, enums, strings, ids and states");
        type = (subject = error(subject.span)).type;
    }
    ir::Stmt choice{.kind = StmtKind::switch_on, .label = begin_target(source, false)};
    note_braces(source);
    std::map<std::string, Span> seen;
    for (const ast::Stmt& arm : source.bodies) choice.bodies.push_back(switch_case(arm, type, seen));
    context_->targets.pop_back();
    if (type->size != sizeof(std::int32_t) && !subject.is_error())
        return emit(switch_as_chain(std::move(subject), std::move(choice)));
    choice.expressions.push_back(std::move(subject));
    emit(std::move(choice));
}

ir::Stmt BodyChecker::switch_case(const ast::Stmt& source, const Type* type, std::map<std::string, Span>& seen) {
    ir::Stmt arm{.kind = StmtKind::arm, .line = checker_.line_of(source.span), .comments = source.comments};
    const auto note = [&](const std::string& key, Span span) {
        if (const auto [earlier, is_new] = seen.emplace(key, span); !is_new)
            diagnostics_.error(Code::duplicate, span, "the `switch` already has this case")
                .note(earlier->second, "here");
    };
    if (source.expressions.empty()) note("default", source.span);
    for (const ast::Expr& label : source.expressions) {
        const Expr& match = arm.expressions.emplace_back(constant(label, type, true));
        if (match.known || match.is(ir::ExprKind::text))
            note(match.known ? std::to_string(*match.known) : '"' + match.text, label.span);
    }
    arm.bodies = body_of(source.bodies[0]);
    return arm;
}

/// For the types that a C++ `switch` does not suit.
ir::Stmt BodyChecker::switch_as_chain(Expr subject, ir::Stmt choice) {
    const ir::Label label = std::exchange(choice.label, 0);
    ir::Block statements = gather([&] {
        const Expr held = hold(std::move(subject), "subject");
        std::stable_partition(choice.bodies.begin(), choice.bodies.end(),
                              [](const ir::Stmt& arm) { return !arm.expressions.empty(); });
        for (ir::Stmt& arm : choice.bodies) {
            for (Expr& match : arm.expressions) match = binary({"==", match.span}, held, match);
            // Joined in pairs, so that a long list makes a shallow tree.
            Exprs& tests = arm.expressions;
            for (std::size_t i = 0; i + 1 < tests.size(); i += 2)
                tests.push_back(logic({"||", {}}, std::move(tests[i]), std::move(tests[i + 1])));
            if (tests.size() > 1) tests = ir::list(std::move(tests.back()));
        }
        choice.kind = StmtKind::if_else;
        if (!choice.bodies.empty() && choice.bodies[0].expressions.empty())
            choice.bodies[0].kind = choice.kind = StmtKind::block;
        if (!choice.bodies.empty()) emit(std::move(choice));
    });
    return ir::block(std::move(statements), label);
}

ir::Expr BodyChecker::right_side(const ast::Expr& source, const ast::Name& name) {
    if (!source.is_wait()) return operand(source);
    Expr result = wait(source, &name);
    result.span = source.span;
    if (!result.type->is(TypeKind::nothing)) return result;
    diagnostics_.error(Code::not_a_value, source.span, "this wait gives no value");
    return error(source.span);
}

}  // namespace migoi::compiler
