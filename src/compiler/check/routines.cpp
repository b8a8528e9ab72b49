// The shape of each kind of routine, and how it ends.
#include <algorithm>

#include "compiler/check/body.hpp"
#include "compiler/check/flow.hpp"
#include "compiler/check/outlines.hpp"
#include "compiler/syntax/walk.hpp"

namespace migoi::compiler {
namespace {

using ir::RoutineKind;
using ir::StmtKind;
using ir::TypeKind;

bool uses_sender(const ast::Stmt& source) {
    bool uses = false;
    ast::walk(source, [&](const ast::Expr& part) {
        uses = uses || (part.kind == ast::Expr::Kind::name && part.name.text == "sender");
    });
    return uses;
}

}  // namespace

bool is_constant(const ir::Expr& value) {
    using enum ir::Expr::Kind;
    if (value.known || value.is_error()) return true;
    if (value.is(global)) return value.global->is_const;
    if (value.is(local)) return value.flag;
    if (value.is(builtin) && (value.builtin->effects & ~core::effect::faults) != 0 && value.builtin->name != "$filled")
        return false;
    const bool is_value = !value.is(self) && !value.is(me) && !value.is(call) && !value.is(sequence) &&
                          !value.is_entity_part() && !value.is(instance);
    return is_value && std::ranges::all_of(value.operands, is_constant);
}

void BodyChecker::check_routine(const ast::Decl& decl) {
    ir::Routine& own = routine();
    line_ = own.line;
    if (own.progress != nullptr) return write_extern_task();
    if (decl.has(ast::Decl::is_hand_written)) return check_outline(checker_, own, decl, where_);
    const auto enter_uses_sender = [](const ast::Decl& part) {
        return part.kind == ast::Decl::Kind::enter && uses_sender(*part.body);
    };
    if (own.can_wait() && (uses_sender(*decl.body) || std::ranges::any_of(decl.members, enter_uses_sender)))
        sender_ = add_lasting("sender", type(TypeKind::entity));
    if (own.can_wait() && !own.result->is(TypeKind::nothing)) own.result_local = add_lasting("result", own.result);
    context_->is_exit = decl.kind == ast::Decl::Kind::exit;
    own.body = gather([&] {
        for (std::size_t i = 0; i < decl.parameters.size(); ++i) bind({decl.parameters[i].name, own.parameters[i]});
        if (own.kind == RoutineKind::state) return check_state(decl);
        const ir::Model* base = decl.kind == ast::Decl::Kind::init ? own.model->base : nullptr;
        if (base != nullptr && base->init != nullptr)
            emit(ir::evaluate(ir::call(base->init, ir::list(self(own.span, "`init`")))));
        note_braces(*decl.body);
        for (const ast::Stmt& source : decl.body->bodies) statement(source);
        finish_routine(*decl.body);
    });
}

/// A state is one routine: `enter`, and then the body once a frame for ever.
void BodyChecker::check_state(const ast::Decl& decl) {
    const ast::Decl* enter = nullptr;
    for (const ast::Decl& part : decl.members) {
        if (part.kind != ast::Decl::Kind::enter) continue;
        if (enter != nullptr) checker_.report_duplicate(part.name, enter->name.span);
        enter = &part;
        check_state_part(*part.body, "enter");
        out_->back().comments = boxed_if_any(part.comments);
    }
    ir::Block body = gather([&] {
        check_state_part(*decl.body, "body");
        line_ = checker_.line_of(decl.body->span.after());
        emit_wait_a_frame(ir::WaitKind::next_turn);
    });
    line_ = routine().line;
    emit(ir::loop(std::nullopt, std::move(body), {}, routine().add_label("$state"), false));
}

void BodyChecker::check_state_part(const ast::Stmt& body, const std::string& name) {
    const ir::Label label = context_->end_of_part = routine().add_label(name);
    line_ = checker_.line_of(body.span);
    nesting_ = name;
    emit(ir::block(body_of(body), label));
}

void BodyChecker::finish_routine(const ast::Stmt& body) {
    ir::Routine& own = routine();
    if (!can_complete(*out_, Paths::from_any_wait)) return;
    line_ = checker_.line_of(body.span.after());
    if (own.result->is(TypeKind::nothing) || own.result->is(TypeKind::error))
        return emit(ir::statement(own.can_wait() ? StmtKind::finish : StmtKind::return_from));
    if (can_complete(*out_, Paths::written) && !has_unreadable_code_) {
        diagnostics_.error(Code::missing_return, own.span, "`{}` can end without returning its `{}`", own.name,
                           own.result->name);
    }
    const std::string cause = can_complete(*out_, Paths::for_any_enum)
                                  ? "no case of the switch fits"
                                  : "no `return` follows the wait where it went on";
    emit(ir::evaluate(build_.builtin("fault", ir::list(build_.text(cause + ", so there is nothing to return")))));
}

ir::Expr BodyChecker::initial_value(const ast::Variable& variable, const Type* declared) {
    if (variable.value && variable.is_const) return constant(*variable.value, declared);
    if (variable.value) {
        Expr initial = declared != nullptr ? value(*variable.value, declared) : value(*variable.value);
        refuse_debug_calls();
        return initial;
    }
    if (declared != nullptr && !variable.is_const) return checker_.default_value(declared, variable.name.span);
    diagnostics_.error(Code::bad_type, variable.name.span, "`{}` needs {}", variable.name.text,
                       variable.is_const ? "a value" : "a type or a value");
    return error(variable.name.span);
}

ir::Expr BodyChecker::constant(const ast::Expr& source, const Type* wanted, bool must_be_known) {
    Expr result = wanted != nullptr ? value(source, wanted) : value(source);
    if (is_constant(result) && (!must_be_known || result.known || result.is_error() || result.is(ir::ExprKind::text)))
        return result;
    diagnostics_.error(Code::not_constant, source.span, "this is not a constant")
        .help("a constant is made of literals, other constants and the math functions");
    return error(source.span);
}

ir::Routine& BodyChecker::add_nested(RoutineKind kind, const std::string& title, Span span) {
    ir::Routine& root = *own_context_.routine;
    ir::Routine& nested = checker_.add_routine(kind, where_, title, span);
    const std::string number = std::to_string(++nested_count_);
    nested.key = root.key + "/" + title + number;
    nested.stack_name = "a " + title + " of " + root.stack_name;
    nested.name = root.name + "_" + title + number;
    nested.outer = &routine();
    nested.has_self = root.has_self;
    return nested;
}

void BodyChecker::check_nested(ir::Routine& nested, const ast::Stmt& body) {
    Context context{&nested, context_};
    const std::uint32_t line = line_;
    context_ = &context;
    nested.body = gather([&] {
        if (body.kind != ast::Stmt::Kind::block || !body.label.text.empty()) {
            statement(body);
        } else {
            note_braces(body);
            for (const ast::Stmt& source : body.bodies) statement(source);
        }
        finish_routine(body);
    });
    context_ = context.outer;
    line_ = line;
}

void BodyChecker::defer(const ast::Stmt& source) {
    ir::Routine& nested = add_nested(RoutineKind::defer, "defer", source.span);
    check_nested(nested, source.bodies[0]);
    routine().defers.push_back({&nested});
    emit({.kind = StmtKind::defer, .number = static_cast<std::uint32_t>(routine().defers.size())});
}

void BodyChecker::return_from(const ast::Stmt& source) {
    const ir::Routine* returning = &routine();
    while (returning->kind == RoutineKind::branch) returning = returning->outer;
    const Type* result = returning->result;
    std::optional<Expr> given;
    if (!source.expressions.empty()) given = right_side(source.expressions[0], {"result", source.span});
    if (returning->kind == RoutineKind::defer) {
        diagnostics_.error(Code::bad_return, source.span, "`return` cannot leave a `defer`");
    } else if (!result->is(TypeKind::error) && given.has_value() == result->is(TypeKind::nothing)) {
        diagnostics_.error(Code::bad_return, source.span, "`{}` returns {}", returning->stack_name,
                           given ? "no value" : "a value of type `" + result->name + "`");
    } else if (given) {
        given = conversions_.coerce(std::move(*given), result);
    }
    if (!routine().can_wait())
        return emit(ir::statement(StmtKind::return_from, given ? ir::list(std::move(*given)) : Exprs{}));
    if (given && returning->result_local != nullptr) emit(ir::assign(read(returning->result_local), std::move(*given)));
    emit_return(*context_);
}

void BodyChecker::emit_return(Context& context) {
    if (context.routine->kind == RoutineKind::state) return emit(ir::jump(StmtKind::break_out, context.end_of_part));
    const bool escapes = context.routine->kind == RoutineKind::branch;
    if (escapes) {
        ir::Local*& returned = context.outer->returned;
        if (returned == nullptr)
            returned =
                context.outer->routine->add_local("returned", type(TypeKind::boolean), ir::Local::Kind::variable);
        emit(ir::assign(read(returned), build_.truth(true)));
    }
    emit({.kind = StmtKind::finish, .flag = escapes});
}

}  // namespace migoi::compiler
