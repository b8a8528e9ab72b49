#include "compiler/check/body.hpp"
#include "compiler/ir/effects.hpp"

namespace migoi::compiler {
namespace {

using ir::ExprKind;
using ir::TypeKind;

/// `+` for `+=` and `++`.
ast::Name operator_of(const ast::Expr& source) {
    return {source.name.text.substr(0, source.name.text.size() - 1), source.name.span};
}

ir::Expr one(const ir::Builder& build) {
    ir::Expr literal = build.integer(1);
    literal.is_flexible = true;
    return literal;
}

}  // namespace

ir::Expr BodyChecker::target(const ast::Expr& source) {
    Expr place = operand(source);
    const Binding* binding = source.kind == ast::Expr::Kind::name ? find_binding(source.name.text) : nullptr;
    if (binding != nullptr && binding->constant) place = ir::read(binding->local);
    place.span = source.span;
    if (place.is(ExprKind::text) && source.kind == ast::Expr::Kind::name) {
        diagnostics_.error(Code::not_assignable, source.span, "`{}` is a constant", source.name.text);
        return error(source.span);
    }
    return require_mutable(place) ? place : error(source.span);
}

bool BodyChecker::require_mutable(const Expr& place) {
    const Expr& root = ir::root_of(place);
    if (place.is_error()) return false;
    if (!root.is_place()) {
        const bool is_byte = place.is_builtin("$byte_at");
        diagnostics_
            .error(Code::not_assignable, place.span, "{}",
                   is_byte ? "the bytes of a string cannot be changed"
                           : "this is a value, not a variable that can be changed")
            .help(is_byte ? "build a new string" : "");
    } else if (root.global != nullptr && root.global->is_const) {
        diagnostics_.error(Code::not_assignable, place.span, "`{}` is a constant", root.global->name)
            .note(root.global->span, "it is declared here");
    } else if (root.local != nullptr && root.local->is_read_only) {
        const Binding* binding = find_binding(root.local->name);
        const bool is_constant = binding != nullptr && binding->constant;
        const bool is_parameter = root.local->is_parameter();
        diagnostics_
            .error(Code::not_assignable, place.span, "`{}` is {}", root.local->name,
                   is_constant ? "a constant"
                               : (is_parameter ? "a parameter, which is read-only"
                                               : "the variable of a loop, which is read-only"))
            .help(is_constant ? ""
                              : (is_parameter ? "copy it to a variable, or declare it `inout`"
                                              : "copy it to a variable, or change the array by index"));
    } else {
        return true;
    }
    return false;
}

ir::Expr BodyChecker::pinned(Expr place) {
    if (place.is(ExprKind::field) || place.is(ExprKind::index))
        place.operands[0] = pinned(std::move(place.operands[0]));
    if (place.is(ExprKind::index)) place.operands[1] = hold(std::move(place.operands[1]), "index");
    if (place.is(ExprKind::instance) || (place.is_entity_part() && !place.flag))
        place.operands[0] = hold(std::move(place.operands[0]), "handle");
    return place;
}

void BodyChecker::assignment(const ast::Expr& source) {
    if (source.operands[0].kind == ast::Expr::Kind::tuple) return assign_several(source);
    Expr place = target(source.operands[0]);
    const ast::Name op = operator_of(source);
    if (source.kind == ast::Expr::Kind::increment) return change(std::move(place), op, one(build_), std::nullopt);
    const ast::Expr& right = source.operands[1];
    if (!right.is_wait()) return change(std::move(place), op, operand(right), std::nullopt);
    emit(ir::block(gather([&] {
        place = pinned(std::move(place));
        const std::optional<Expr> old_value = op.text.empty() ? std::nullopt : std::optional(hold(place, "before"));
        Expr received = right_side(right, {place.is(ExprKind::local) ? place.local->name : "received", right.span});
        change(std::move(place), op, std::move(received), old_value);
    })));
}

ir::Expr BodyChecker::assignment_value(const ast::Expr& source) {
    return sequence([&] {
        const Expr place = pinned(target(source.operands[0]));
        const bool is_step = source.kind == ast::Expr::Kind::increment;
        const bool gives_old = is_step && !source.flag;
        const Expr old_value = gives_old ? hold(place, "before") : place;
        change(place, operator_of(source), is_step ? one(build_) : operand(source.operands[1]), std::nullopt);
        return place.is_error() ? place : ir::make(ExprKind::copy, place.type, ir::list(old_value));
    });
}

void BodyChecker::assign_several(const ast::Expr& source) {
    emit(ir::block(gather([&] {
        Exprs places;
        std::vector<const Type*> types;
        for (const ast::Expr& item : source.operands[0].operands)
            types.push_back(places.emplace_back(pinned(target(item))).type);
        if (source.name.text != "=") {
            diagnostics_.error(Code::bad_operands, source.name.span, "`{}` does not work on several variables",
                               source.name.text);
            return;
        }
        Expr all = right_side(source.operands[1], {"results", source.span});
        const bool is_whole = all.type->is(TypeKind::tuple) && all.type->fields.size() == places.size();
        if (!is_whole) all = conversions_.coerce(std::move(all), build_.types().tuple_of(types));
        all = hold(std::move(all), "results");
        for (std::size_t i = 0; i < places.size() && !all.is_error(); ++i)
            change(std::move(places[i]), {}, ir::field_of(all, &all.type->fields[i]), std::nullopt);
    })));
}

/// `old_value` is for a target that has been read already.
void BodyChecker::change(Expr place, const ast::Name& op, Expr right, std::optional<Expr> old_value) {
    const Type* stored = place.type;
    if (place.is_error() || right.is_error()) return;
    if (op.text.empty()) return emit(ir::assign(std::move(place), conversions_.coerce(std::move(right), stored)));
    if (op.text == "+" && stored->is(TypeKind::string) && !old_value) {
        Expr added = joined(build_.text(""), conversions_.settle(std::move(right)));
        Exprs parts = added.is(ExprKind::concat) ? std::move(added.operands) : ir::list(std::move(added));
        parts.insert(parts.begin(), std::move(place));
        return emit(ir::statement(ir::StmtKind::append, std::move(parts)));
    }
    const Span span = right.span;
    const bool is_update = !old_value && op.text != "??";
    if (!is_update && !old_value) old_value = place = pinned(std::move(place));
    Expr result = binary(op, is_update ? ir::make(ExprKind::current, stored) : std::move(*old_value), std::move(right));
    result.span = span;
    emit(ir::statement(is_update ? ir::StmtKind::update : ir::StmtKind::assign,
                       ir::list(std::move(place), conversions_.coerce(std::move(result), stored))));
}

}  // namespace migoi::compiler
