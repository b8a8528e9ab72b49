// The built-ins that the table cannot describe, because the checker spells them out in terms of others.
#include <algorithm>

#include "compiler/check/body.hpp"
#include "compiler/common/notation.hpp"

namespace migoi::compiler {
namespace {

using ir::ExprKind;
using ir::TypeKind;

bool has_kind(const Symbols& symbols, Symbol::Kind kind) {
    return std::ranges::any_of(symbols, [&](const Symbol* symbol) { return symbol->kind == kind; });
}

bool has_order(const ir::Type& type) {
    return type.is_number() || type.is(TypeKind::string) || type.is(TypeKind::enumeration);
}

}  // namespace

ir::Expr BodyChecker::wrong_arguments(const ast::Name& name, std::string_view usage) {
    diagnostics_.error(Code::no_overload, name.span, "`{}` does not take these arguments", name.text)
        .help(fmt::format("write `{}`", usage));
    return error(name.span);
}

std::optional<ir::Expr> BodyChecker::call_by_form(const ast::Name& name, const ast::Expr* receiver,
                                                  std::span<const ast::Expr> sources) {
    const std::string& word = name.text;
    const auto names_a = [&](const std::string& text, Symbol::Kind kind) {
        return (where_.model != nullptr && has_kind(where_.model->find(text), kind)) ||
               has_kind(checker_.symbols.find(text, where_.unit), kind);
    };
    const ast::Expr* last = sources.empty() ? nullptr : &sources.back();
    const auto last_names_a = [&](Symbol::Kind kind) {
        return last != nullptr && last->kind == ast::Expr::Kind::name && find_binding(last->name.text) == nullptr &&
               names_a(last->name.text, kind);
    };
    const ast::Expr* first = receiver != nullptr ? receiver : sources.data();
    const std::size_t count = sources.size() + (receiver != nullptr ? 1 : 0);

    if (std::optional<Expr> task = receiver != nullptr ? named_pattern(*receiver, name, sources) : std::nullopt)
        return task;
    if (word == "sort" && count == 2 && last_names_a(Symbol::Kind::routine)) return sort_with(*first, last->name);
    if (word == "attach" && count == 2 && last->kind == ast::Expr::Kind::object) {
        const Type* attached = checker_.find_type(last->name.text, where_.unit);
        if (attached == nullptr || attached->is_handle() || !names_a(word, Symbol::Kind::routine))
            return spawn(*last, value(*first, type(TypeKind::entity)));
    }
    if (receiver != nullptr) return std::nullopt;
    if ((word == "pause" || word == "resume") && count == 1 && last_names_a(Symbol::Kind::track)) {
        if (recorder_ != nullptr)
            recorder_->symbol(last->name, *where_.model->find(last->name.text).front(), where_.unit);
        return build_.builtin("$" + word + "_track",
                              ir::list(self(name.span, "`" + word + "`"), token(TypeKind::id, last->name.text)));
    }
    const bool finds = word == "all" || word == "near";
    if (const Type* model = finds && count > 0 ? type_named_by(*first) : nullptr)
        return find_instances(name, model, sources.subspan(1));
    if ((!finds && word != "assert" && word != "asset" && word != "attach") || names_a(word, Symbol::Kind::routine))
        return std::nullopt;
    if (word == "assert") return assertion(name, sources);
    if (word == "attach") return wrong_arguments(name, "attach(e, Guard{})");
    if (count > 0 && operand(*first).is_error()) return error(name.span);
    if (finds) return find_instances(name, type(TypeKind::nothing), {});
    const Expr path = count == 1 ? constant(*first, type(TypeKind::string)) : build_.nothing();
    if (path.is(ExprKind::text))
        checker_.program.assets.push_back({path.text, where_.unit, checker_.line_of(name.span)});
    return path.is(ExprKind::text) ? token(TypeKind::asset, path.text)
                                   : (path.is_error() ? path : wrong_arguments(name, "asset(\"sfx/boom\")"));
}

const Symbol* BodyChecker::pattern_file_named_by(const ast::Expr& alias) {
    const std::string& word = alias.name.text;
    if (alias.kind != ast::Expr::Kind::name || find_binding(word) != nullptr) return nullptr;
    if (where_.model != nullptr && !where_.model->find(word).empty()) return nullptr;
    const Symbols files = checker_.symbols.find(word, where_.unit);
    if (files.empty() || !checker_.units[files.front()->unit].is_pattern) return nullptr;
    return files.front()->name() == ast::pattern_task ? files.front() : nullptr;
}

std::optional<ir::Expr> BodyChecker::named_pattern(const ast::Expr& alias, const ast::Name& name,
                                                   std::span<const ast::Expr> sources) {
    const Symbol* file = pattern_file_named_by(alias);
    if (file == nullptr) return std::nullopt;
    if (recorder_ != nullptr) recorder_->symbol(alias.name, *file, where_.unit);
    const std::uint32_t unit = file->unit;
    Call call{name, name.span, operands(sources)};
    const std::string task_name = std::string(ast::named_pattern_prefix) + lower_case(name.text);
    if (const std::span<Symbol* const> tasks = checker_.symbols.declared_in(unit, task_name); !tasks.empty()) {
        std::vector<Overload> tried;
        std::optional<Expr> result = call_routine({tasks.front()}, call, 0, std::nullopt, tried);
        return result ? std::move(*result) : no_overload(call, tried);
    }
    std::vector<std::string> names;
    for (const ast::Decl& decl : checker_.units[unit].declarations) {
        if (diagnostics_.wants_suggestions() && decl.name.text.starts_with(ast::named_pattern_prefix))
            names.push_back(decl.name.text.substr(ast::named_pattern_prefix.size()));
    }
    diagnostics_.error(Code::unknown_member, name.span, "`{}` has no pattern named `{}`", alias.name.text, name.text)
        .suggest(name.text, names);
    return error(name.span);
}

ir::Expr BodyChecker::find_instances(const ast::Name& name, const Type* model, std::span<const ast::Expr> sources) {
    const bool wants_all = name.text == "all";
    if (!model->is(TypeKind::handle) || sources.size() != (wants_all ? 0 : 2))
        return wrong_arguments(name, wants_all ? "all(Guard)" : "near(Guard, centre, radius)");
    Exprs circle;
    if (!wants_all) circle.push_back(value(sources[0], type(TypeKind::vec3)));
    if (!wants_all) circle.push_back(value(sources[1], type(TypeKind::float32)));
    return build_.builtin("$" + name.text, std::move(circle), model, build_.types().array_of(model));
}

ir::Expr BodyChecker::assertion(const ast::Name& name, std::span<const ast::Expr> sources) {
    if (sources.empty() || sources.size() > 2) return wrong_arguments(name, "assert(condition, \"why\")");
    const bool was_debug = std::exchange(where_.is_debug, true);
    Expr failed = build_.negation(condition(sources[0]));
    Expr why = sources.size() == 2 ? value(sources[1], type(TypeKind::string)) : build_.text("");
    where_.is_debug = was_debug;
    ir::Stmt test = ir::if_then(std::move(failed),
                                ir::list(ir::evaluate(build_.builtin("$fail_assert", ir::list(std::move(why))))));
    return ir::sequence(ir::list(ir::statement(ir::StmtKind::debug_only, {}, ir::list(std::move(test)))),
                        build_.nothing());
}

/// The comparison sees the array as it was, and the sorted copy replaces it at the end.
ir::Expr BodyChecker::sort_with(const ast::Expr& array, const ast::Name& function) {
    return sequence([&] {
        const Expr place = pinned(target(array));
        const Type* whole = place.type;
        if (place.is_error()) return error(array.span);
        if (!whole->is(TypeKind::array) && !whole->is(TypeKind::fixed_array))
            return wrong_arguments({"sort", array.span}, "xs.sort(by_cost)");
        ir::Local* items = routine().add_local("items", whole, ir::Local::Kind::variable);
        ir::Local* order =
            routine().add_local("order", build_.types().array_of(type(TypeKind::int32)), ir::Local::Kind::variable);
        emit(ir::let(items, place));
        Expr counted = ir::read(items);
        emit(ir::let(
            order, build_.builtin("$begin_sort", ir::list(value_member(counted, {"length", {}}).value_or(error({}))))));
        const auto item = [&](std::string_view which) {
            return ir::element_of(ir::read(items), build_.builtin(which, ir::list(ir::read(order))), true);
        };
        Expr test = goes_first(function, item("$later_index"), item("$earlier_index"));
        if (test.is_error()) return test;
        ir::Block step =
            ir::list(ir::evaluate(build_.builtin("$continue_sort", ir::list(ir::read(order), std::move(test)))));
        emit(ir::loop(build_.builtin("$is_sorting", ir::list(ir::read(order))), std::move(step), {},
                      routine().add_label("$sort")));
        emit(ir::evaluate(build_.builtin("$finish_sort", ir::list(ir::read(items), ir::read(order)), whole)));
        emit(ir::assign(place, ir::make(ExprKind::move, whole, ir::list(ir::read(items)))));
        return build_.nothing();
    });
}

ir::Expr BodyChecker::goes_first(const ast::Name& function, Expr later, Expr earlier) {
    Symbols symbols = where_.model != nullptr ? where_.model->find(function.text) : Symbols{};
    if (symbols.empty()) symbols = checker_.symbols.find(function.text, where_.unit);
    later.span = earlier.span = function.span;
    const auto apply = [&](Exprs arguments) {
        Call call{function, function.span, std::move(arguments)};
        std::vector<Overload> tried;
        return call_routine(symbols, call, 0, std::nullopt, tried).value_or(build_.nothing());
    };
    const ast::Name less{"<", function.span};
    Expr compared = apply(ir::list(later, earlier));
    if (compared.is_error() || compared.type->is(TypeKind::boolean)) return compared;
    if (compared.type->is_number()) return binary(less, std::move(compared), integer({}, false));
    Expr key = apply(ir::list(std::move(later)));
    if (key.is_error() || has_order(*key.type))
        return binary(less, std::move(key), apply(ir::list(std::move(earlier))));
    diagnostics_.error(Code::no_overload, function.span, "`{}` cannot order these elements", function.text)
        .help(fmt::format("it takes two `{0}`s and says whether the first goes first, or takes one and gives a number "
                          "or string to sort by",
                          earlier.type->name));
    return error(function.span);
}

std::optional<ir::Expr> BodyChecker::call_by_values(Call& call) {
    const std::string& word = call.name.text;
    Exprs& arguments = call.arguments;
    if (word == "print") {
        if (arguments.size() > 1) return wrong_arguments(call.name, "print(\"{a} {b}\")");
        return build_.builtin("$print",
                              ir::list(arguments.empty() ? build_.text("") : as_text(std::move(arguments[0]))));
    }
    if (word == "in_state") {
        const bool is_own = arguments.size() == 1;
        if (!is_own && (arguments.size() != 2 || !arguments[0].type->is(TypeKind::handle)))
            return wrong_arguments(call.name, "in_state(Chase)` or `guard.in_state(Chase)");
        Expr instance = is_own ? self(call.name.span, "`in_state`") : instance_of(std::move(arguments[0]));
        return build_.builtin(
            "$in_state",
            ir::list(std::move(instance), conversions_.coerce(std::move(arguments.back()), type(TypeKind::state))));
    }
    if (word == "filled" || word == "grid") {
        if (arguments.size() != (word == "grid" ? 3 : 2))
            return wrong_arguments(call.name, word == "grid" ? "grid(rows, columns, value)" : "filled(length, value)");
        Expr result = conversions_.settle(std::move(arguments.back()));
        for (std::size_t i = arguments.size() - 1; i-- > 0;) {
            const Type* array = build_.types().array_of(result.type);
            result = build_.builtin(
                "$filled",
                ir::list(conversions_.coerce(std::move(arguments[i]), type(TypeKind::int32)), std::move(result)), array,
                array);
        }
        return result;
    }
    return word == "send" || word == "broadcast" ? event_call(call) : array_call(call);
}

std::optional<ir::Expr> BodyChecker::event_call(Call& call) {
    Exprs& arguments = call.arguments;
    const bool has_target = call.name.text == "send";
    if (arguments.size() != (has_target ? 2 : 1))
        return wrong_arguments(call.name, has_target ? "send(e, Damage{amount: 1})" : "broadcast(Alarm{})");
    const Type* event = arguments.back().type;
    if (!event->is_event) {
        diagnostics_
            .error(Code::bad_type, arguments.back().span, "{} is not an event",
                   conversions_.type_text(arguments.back()))
            .help("declare it with `event`");
        return error(call.span);
    }
    if (has_target) arguments[0] = conversions_.coerce(std::move(arguments[0]), type(TypeKind::entity));
    arguments.insert(arguments.begin(), me());
    return build_.builtin("$" + call.name.text, std::move(arguments), event);
}

std::optional<ir::Expr> BodyChecker::array_call(Call& call) {
    const std::string& word = call.name.text;
    Exprs& arguments = call.arguments;
    const Type* array = arguments.empty() ? nullptr : conversions_.natural_type(arguments[0]);
    if (array == nullptr || !array->is_array()) return std::nullopt;
    const auto position = [&] {
        Call search{{"index_of", call.name.span}, call.span, std::move(arguments), true};
        std::vector<Overload> tried;
        std::optional<Expr> found = call_builtin("index_of", search.arguments, tried);
        return found ? std::move(*found) : no_overload(search, tried);
    };
    const auto is_found = [&](Expr index) {
        return binary({">=", call.name.span}, std::move(index), build_.integer(0));
    };
    if (word == "resize" && arguments.size() == 2 && array->is(TypeKind::array))
        arguments.push_back(checker_.default_value(array->element, call.span));
    if (word == "contains" && arguments.size() == 2) return is_found(position());
    if (word == "remove" && arguments.size() == 2 && array->is(TypeKind::array)) {
        if (!require_mutable(arguments[0])) return error(call.span);
        return sequence([&] {
            const Expr place = arguments[0] = pinned(std::move(arguments[0]));
            if (!arguments[1].is_flexible && !arguments[1].type->is(TypeKind::null))
                arguments[1] = hold(std::move(arguments[1]), "unwanted");
            const Expr index = hold(position(), "index");
            emit(ir::if_then(is_found(index),
                             ir::list(ir::evaluate(build_.builtin("remove_at", ir::list(place, index), array)))));
            return is_found(index);
        });
    }
    if (word != "sort") return std::nullopt;
    if (arguments.size() != 1 || !has_order(*array->element))
        return wrong_arguments(call.name,
                               "xs.sort(by_cost)` with the name of a function, or for numbers and strings `xs.sort()");
    return require_mutable(arguments[0]) ? build_.builtin("$sort", std::move(arguments), array) : error(call.span);
}

}  // namespace migoi::compiler
