// A call tries the receiver's members, the model's own, the top-level functions, and last the built-ins.
#include <algorithm>

#include "compiler/check/body.hpp"

namespace migoi::compiler {
namespace {

using ir::ExprKind;
using ir::TypeKind;

bool is_overridden_below(const ir::Routine& routine, const ir::Model& model) {
    // The overriders are in the order of their models, in which a family stands together.
    const auto first = std::ranges::lower_bound(routine.overriders, model.index, {},
                                                [](const ir::Routine* overrider) { return overrider->model->index; });
    return first != routine.overriders.end() && (*first)->model->extends(model);
}

/// A function of literals is a literal too: `double root = sqrt(2);` is worked out in `double`.
bool stays_flexible(const ir::Expr& call) {
    const bool shifts = call.builtin->name.ends_with("<<") || call.builtin->name.ends_with(">>");
    const auto follows = [&](const ir::Expr& operand) { return operand.is_flexible && operand.type == call.type; };
    return call.type->is_number() && (call.builtin->effects & ~core::effect::faults) == 0 &&
           std::ranges::all_of(std::span(call.operands).first(shifts ? 1 : call.operands.size()), follows);
}

}  // namespace

ir::Expr BodyChecker::call(const ast::Expr& source) {
    const ast::Expr& callee = source.operands[0];
    if (recorder_ != nullptr && stands_for_cursor(callee)) return error(source.span);
    const std::span sources = std::span(source.operands).subspan(1);
    const ast::Expr* receiver = callee.kind == ast::Expr::Kind::member ? callee.operands.data() : nullptr;
    if (receiver == nullptr && callee.kind != ast::Expr::Kind::name) {
        if (!operand(callee).is_error())
            diagnostics_.error(Code::not_a_value, callee.span, "only a function's name can be called");
        return error(source.span);
    }
    if (std::optional<Expr> result = receiver != nullptr ? static_call(source) : std::nullopt)
        return std::move(*result);
    if (std::optional<Expr> result = call_by_form(callee.name, receiver, sources)) return std::move(*result);
    Call call{callee.name, source.span, {}, receiver != nullptr};
    if (receiver != nullptr) call.arguments.push_back(operand(*receiver));
    for (const ast::Expr& argument : sources) call.arguments.push_back(operand(argument));
    return resolve_call(call);
}

/// `super.f()` and `Model.f()`.
std::optional<ir::Expr> BodyChecker::static_call(const ast::Expr& source) {
    const ast::Expr& callee = source.operands[0];
    const ast::Expr& qualifier = callee.operands[0];
    const bool calls_base = is_super(qualifier);
    const Type* named = calls_base ? nullptr : type_named_by(qualifier);
    if (!calls_base && named == nullptr) return std::nullopt;
    Call call{callee.name, source.span, operands(std::span(source.operands).subspan(1))};
    if (calls_base && (where_.model == nullptr || where_.model->base == nullptr)) {
        if (where_.model == nullptr || !where_.model->has_lost_base)
            diagnostics_.error(Code::needs_instance, qualifier.span, "`super` is for a model that extends another");
        return error(source.span);
    }
    if (calls_base) named = where_.model->base->model->handle;
    std::vector<Overload> tried;
    const Symbols symbols = named->model != nullptr ? checker_.scope_of(named->model)->find(call.name.text) : Symbols{};
    std::optional<Expr> result = call_routine(symbols, call, 0, std::nullopt, tried);
    if (!result) return tried.empty() ? unknown_member(named, call.name) : no_overload(call, tried);
    if (result->routine != nullptr && result->routine->has_self && !calls_base) {
        diagnostics_.error(Code::needs_instance, call.name.span, "`{}` is not `static`", call.name.text)
            .help("call it on a handle, or with `super.`");
    }
    result->flag = false;
    return result;
}

ir::Expr BodyChecker::resolve_call(Call& call) {
    const std::string& name = call.name.text;
    if (call.has_receiver && call.arguments[0].is_error()) return error(call.span);
    std::vector<Overload> tried;
    const Type* receiver = call.has_receiver ? call.arguments[0].type : type(TypeKind::nothing);
    const Symbols top_level = checker_.symbols.find(name, where_.unit);
    std::optional<Expr> result;
    if (receiver->is(TypeKind::handle))
        result = call_routine(checker_.scope_of(receiver->model)->find(name), call, 1, call.arguments[0], tried);
    if (!result && where_.model != nullptr)
        result = call_routine(where_.model->find(name), call, 0, std::nullopt, tried);
    if (!result) result = call_routine(top_level, call, 0, std::nullopt, tried);
    if (!result && receiver->is_handle()) {
        Symbols tasks = top_level;
        std::erase_if(tasks, [](const Symbol* symbol) { return symbol->decl->kind != ast::Decl::Kind::task; });
        result = call_routine(tasks, call, 1, call.arguments[0], tried);
    }
    if (result) return std::move(*result);
    if (std::ranges::any_of(call.arguments, &Expr::is_error)) return error(call.span);
    if (!call.has_receiver && (tried.empty() || call.arguments.size() == 1) && name != "asset" &&
        checker_.find_type(name, where_.unit) != nullptr) {
        return construct(checker_.named_type(call.name, where_), call);
    }
    result = call_by_values(call);
    if (!result) result = call_builtin(name, call.arguments, tried);
    // The text that a pattern is translated to may call the built-ins that scripts cannot name.
    if (!result && tried.empty() && checker_.units[where_.unit].is_pattern)
        result = call_builtin("$" + name, call.arguments, tried);
    return result ? std::move(*result) : no_overload(call, tried);
}

std::optional<ir::Expr> BodyChecker::call_routine(const Symbols& symbols, Call& call, std::size_t skipped,
                                                  std::optional<Expr> receiver, std::vector<Overload>& tried) {
    std::vector<Overload> overloads;
    for (Symbol* symbol : symbols) {
        if (symbol->kind != Symbol::Kind::routine || !checker_.resolve(*symbol, call.name.span)) continue;
        const auto hides = [&](const Overload& nearer) {
            return have_same_parameters(*nearer.symbol->routine, *symbol->routine);
        };
        if (std::ranges::none_of(overloads, hides)) overloads.push_back(overload_of(*symbol, skipped));
    }
    const auto [best, rival] = choose(overloads, call.arguments, conversions_);
    if (best == nullptr) {
        tried.insert(tried.end(), overloads.begin(), overloads.end());
        return std::nullopt;
    }
    if (rival != nullptr) {
        if (std::ranges::any_of(call.arguments, &Expr::is_error) || has_broken_parameter(*best->symbol->routine) ||
            has_broken_parameter(*rival->symbol->routine))
            return error(call.span);
        diagnostics_
            .error(Code::ambiguous, call.name.span, "this fits `{}` and `{}` equally well", best->text(call.name.text),
                   rival->text(call.name.text))
            .help("convert an argument to choose");
        return error(call.span);
    }
    return finish_call(*best->symbol, call, passed(*best, std::span(call.arguments).subspan(skipped)),
                       std::move(receiver));
}

ir::Expr BodyChecker::finish_call(Symbol& symbol, const Call& call, Exprs arguments, std::optional<Expr> receiver) {
    if (recorder_ != nullptr) recorder_->symbol(call.name, symbol, where_.unit);
    ir::Routine* callee = symbol.routine;
    for (const std::optional<Expr>& omitted : std::span(symbol.values).subspan(arguments.size()))
        arguments.push_back(omitted ? checker_.expansion.copy(*omitted, call.span) : error(call.span));
    std::optional<Expr> unused_handle;
    if (callee->has_self) {
        receiver = receiver ? instance_of(std::move(*receiver)) : self(call.name.span, "`" + call.name.text + "`");
    } else if (receiver && callee->can_wait()) {
        receiver = conversions_.coerce(std::move(*receiver), type(TypeKind::entity));
    } else {
        unused_handle = std::exchange(receiver, me());
    }
    if (receiver->is_error() || !can_access(symbol, call.name.span)) return error(call.span);
    if (symbol.decl->has(ast::Decl::is_test)) {
        diagnostics_.error(Code::bad_debug, call.name.span, "`{}` is a test, which no script may run", call.name.text)
            .help("move what is needed here into a task without `@test`");
        return error(call.span);
    }
    if (callee->is_debug && !where_.is_debug) debug_calls_.push_back(call.name);
    const bool dispatches =
        callee->has_self && (callee->is_open() || is_overridden_below(*callee, *receiver->type->model));
    arguments.insert(arguments.begin(), std::move(*receiver));
    Expr result = ir::call(callee, std::move(arguments));
    result.flag = dispatches;
    result.span = call.span;
    if (callee->can_wait()) {
        result.kind = ExprKind::new_task;
        result.type = type(TypeKind::frame);
    }
    // A call that the final configuration leaves out has to stay a plain one.
    if (!unused_handle || (callee->is_debug && !where_.is_debug)) return result;
    return after_evaluating(std::move(*unused_handle), std::move(result));
}

std::vector<ir::Expr> BodyChecker::passed(const Overload& overload, std::span<Expr> arguments) {
    Exprs all;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (overload.parameters[i].is_inout) require_mutable(arguments[i]);
        all.push_back(conversions_.adapt(std::move(arguments[i]), overload.parameters[i].type));
    }
    return all;
}

std::optional<ir::Expr> BodyChecker::call_builtin(std::string_view name, Exprs& arguments,
                                                  std::vector<Overload>& tried) {
    if (!arguments.empty() && is_open_list(arguments[0]) && conversions_.natural_type(arguments[0]) != nullptr)
        arguments[0] = conversions_.settle(std::move(arguments[0]));
    const std::vector<Overload> overloads = builtin_overloads(name, arguments, conversions_, build_.types());
    const Overload* best = choose(overloads, arguments, conversions_).best;
    if (best == nullptr) {
        tried.insert(tried.end(), overloads.begin(), overloads.end());
        return std::nullopt;
    }
    Expr result =
        ir::apply(best->builtin, checker_.complete(best->result, {}), passed(*best, arguments), best->subject);
    result.is_flexible = stays_flexible(result);
    return result;
}

ir::Expr BodyChecker::no_overload(const Call& call, const std::vector<Overload>& tried) {
    constexpr std::size_t most_listed = 6;
    if (recorder_ != nullptr && tried.size() == 1 && tried[0].symbol != nullptr)
        recorder_->symbol(call.name, *tried[0].symbol, where_.unit);
    const std::string& name = call.name.text;
    if (std::ranges::any_of(call.arguments, &Expr::is_error)) return error(call.span);
    if ((tried.empty() && find_binding(name) != nullptr) ||
        (call.has_receiver && name == "length" && call.arguments.size() == 1 && !call.arguments[0].type->is_number())) {
        diagnostics_.error(Code::not_a_value, call.name.span, "`{}` is not a function", name)
            .help("leave out the brackets");
        return error(call.span);
    }
    if (tried.empty())
        return call.has_receiver ? unknown_member(call.arguments[0].type, call.name)
                                 : unknown_name(call.name, "function");
    const auto takes_them = [&](const Overload& overload) { return overload.takes(call.arguments.size()); };
    if (std::ranges::count_if(tried, takes_them) == 1) {
        const Overload& only = *std::ranges::find_if(tried, takes_them);
        const std::size_t errors = diagnostics_.error_count();
        for (std::size_t i = only.skipped; i < call.arguments.size(); ++i)
            static_cast<void>(conversions_.coerce(call.arguments[i], only.parameters[i - only.skipped].type));
        if (diagnostics_.error_count() > errors) return error(call.span);
    }
    std::string given;
    for (const Expr& argument : std::span(call.arguments).subspan(tried.front().skipped))
        given += (given.empty() ? "" : ", ") + conversions_.type_text(argument);
    std::string known;
    for (const Overload& overload : std::span(tried).first(std::min(tried.size(), most_listed)))
        known += (known.empty() ? "`" : ", `") + overload.text(name) + "`";
    diagnostics_
        .error(Code::no_overload, call.name.span, "`{}` does not take {}", name,
               given.empty() ? "zero arguments" : given)
        .help("there is " + known + (tried.size() > most_listed ? " and more" : ""));
    return error(call.span);
}

}  // namespace migoi::compiler
