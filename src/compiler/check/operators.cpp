#include <algorithm>

#include "compiler/check/body.hpp"

namespace migoi::compiler {

using ir::ExprKind;
using ir::TypeKind;

ir::Expr BodyChecker::unary(const ast::Expr& source) {
    const ast::Expr& inner = source.operands[0];
    const bool negates = source.name.text == "-";
    if (negates && inner.kind == ast::Expr::Kind::integer && inner.suffix != 'u' &&
        inner.integer <= std::uint64_t{INT64_MAX} + 1)
        return integer(inner, true);
    if (source.name.text == "!") {
        Expr test = condition(inner);
        return test.is_error() ? test : build_.builtin("!", ir::list(std::move(test)));
    }
    Expr right = operand(inner);
    if (source.name.text == "+" && right.type->is_number())
        return right.is_flexible ? right
                                 : binary({"*", source.name.span}, std::move(right), integer({.integer = 1}, false));
    return apply_operator(source.name, ir::list(std::move(right)));
}

ir::Expr BodyChecker::binary(const ast::Name& op, Expr left, Expr right) {
    const std::string& text = op.text;
    if (text == "&&" || text == "||") return logic(op, std::move(left), std::move(right));
    if (left.is_error() || right.is_error()) return error(op.span);
    if (text == "??") return first_not_null(op, std::move(left), std::move(right));
    if (text == "+" && (left.type->is(TypeKind::string) || right.type->is(TypeKind::string)))
        return joined(as_text(std::move(left)), conversions_.settle(std::move(right)));
    if (std::optional<Expr> result = comparison(text, left, right)) return std::move(*result);
    if ((text == "<<" || text == ">>") && right.type->is_integer())
        right = build_.convert(std::move(right), type(TypeKind::int32));
    return apply_operator(op, ir::list(std::move(left), std::move(right)));
}

ir::Expr BodyChecker::logic(const ast::Name& op, Expr left, Expr right) {
    const Type* truth = type(TypeKind::boolean);
    const bool needs_both = op.text == "&&";
    left = conversions_.coerce(std::move(left), truth);
    right = conversions_.coerce(std::move(right), truth);
    if (left.is_error() || right.is_error()) return error(op.span);
    const auto known = left.known && right.known
                           ? std::optional(needs_both ? *left.known & *right.known : *left.known | *right.known)
                           : std::nullopt;
    Expr result =
        ir::make(needs_both ? ExprKind::both : ExprKind::either, truth, ir::list(std::move(left), std::move(right)));
    result.known = known;
    return result;
}

/// Keeps the parts of a string in one flat list, in which no two texts are neighbours.
ir::Expr BodyChecker::joined(Expr left, Expr right) {
    if (left.is_error() || right.is_error()) return error(left.span);
    const Type* text = type(TypeKind::string);
    const auto parts_of = [](Expr whole) {
        return whole.is(ExprKind::concat) ? std::move(whole.operands) : ir::list(std::move(whole));
    };
    Exprs parts = parts_of(std::move(left));
    for (Expr& part : parts_of(std::move(right))) {
        if (parts.back().is(ExprKind::text) && part.is(ExprKind::text)) {
            parts.back().text += part.text;
        } else if (parts.back().is(ExprKind::text) && parts.back().text.empty()) {
            parts.back() = std::move(part);
        } else {
            parts.push_back(std::move(part));
        }
    }
    return parts.size() == 1 && parts[0].is(ExprKind::text) ? std::move(parts[0])
                                                            : ir::make(ExprKind::concat, text, std::move(parts));
}

ir::Expr BodyChecker::first_not_null(const ast::Name& op, Expr left, Expr right) {
    Exprs both = ir::list(std::move(left), std::move(right));
    const Type* common = conversions_.common_type(both);
    if (common == nullptr || !common->is_handle()) return apply_operator(op, std::move(both));
    return sequence([&] {
        const Expr first = hold(conversions_.coerce(std::move(both[0]), common), "first");
        return conditional(ir::list(build_.builtin("$is_null", ir::list(first)),
                                    conversions_.coerce(std::move(both[1]), common), first));
    });
}

/// For the types that have no operators of their own.
std::optional<ir::Expr> BodyChecker::comparison(const std::string& op, Expr& left, Expr& right) {
    const bool is_equality = op == "==" || op == "!=";
    const bool is_order = op == "<" || op == "<=" || op == ">" || op == ">=";
    if ((!is_equality && !is_order) || left.type->is_number()) return std::nullopt;
    Exprs both = ir::list(std::move(left), std::move(right));
    const Type* common = conversions_.common_type(both);
    const auto converted = [&](std::size_t side) { return conversions_.coerce(std::move(both[side]), common); };
    if (common != nullptr && (common->is(TypeKind::enumeration) || (is_equality && common->is_token()))) {
        return build_.overload(op, type(common->is_token() ? TypeKind::uint64 : TypeKind::int32),
                               ir::list(converted(0), converted(1)));
    }
    if (common != nullptr && is_equality && common->is_between(TypeKind::entity, TypeKind::map)) {
        Expr equal = common->is_handle() ? same_handles(std::move(both[0]), std::move(both[1]), common)
                                         : build_.builtin("$equal", ir::list(converted(0), converted(1)), common);
        return op == "==" ? std::move(equal) : build_.negation(std::move(equal));
    }
    left = std::move(both[0]);
    right = std::move(both[1]);
    return std::nullopt;
}

ir::Expr BodyChecker::same_handles(Expr left, Expr right, const Type* common) {
    if (left.type->is(TypeKind::null)) std::swap(left, right);
    if (right.type->is(TypeKind::null))
        return build_.builtin("$is_null", ir::list(conversions_.settle(std::move(left))));
    const auto comparable = [&](Expr handle) {
        return common->is(TypeKind::entity) ? conversions_.coerce(std::move(handle), common) : std::move(handle);
    };
    return build_.builtin("$same", ir::list(comparable(std::move(left)), comparable(std::move(right))));
}

ir::Expr BodyChecker::apply_operator(const ast::Name& op, Exprs operands) {
    if (std::ranges::any_of(operands, &Expr::is_error)) return error(op.span);
    std::vector<Overload> tried;
    if (std::optional<Expr> result = call_builtin(op.text, operands, tried)) return std::move(*result);
    const Expr& left = operands.front();
    const Expr& right = operands.back();
    Diagnostic& report = diagnostics_.error(Code::bad_operands, op.span, "`{}` does not work on {}{}", op.text,
                                            conversions_.type_text(left),
                                            operands.size() > 1 ? " and " + conversions_.type_text(right) : "");
    if (left.type->is_integer() && right.type->is_integer() && left.type->is_unsigned() != right.type->is_unsigned()) {
        report.help(fmt::format("signed and unsigned do not mix; convert one, as in `{}(x)`",
                                conversions_.natural_type(left)->name));
    } else if (op.text == "^" && (left.type->is_real() || right.type->is_real())) {
        report.help("a power is written `pow(x, y)`");
    } else if (left.type->is(TypeKind::float64) || right.type->is(TypeKind::float64)) {
        report.help(left.type->fields.empty() && right.type->fields.empty() ? ""
                                                                            : "vectors hold floats; write `float(x)`");
    }
    return error(op.span);
}

}  // namespace migoi::compiler
