#include <algorithm>

#include <migoi/detail/format.hpp>
#include <migoi/detail/tuple.hpp>

#include "compiler/check/body.hpp"
#include "core/number_text.hpp"

namespace migoi::compiler {

using ir::ExprKind;
using ir::TypeKind;

ir::Expr BodyChecker::expression(const ast::Expr& source) {
    if (recorder_ != nullptr && stands_for_cursor(source)) return error(source.span);
    ++checker_.depth;
    Expr result = expression_by_kind(source);
    --checker_.depth;
    if (recorder_ != nullptr) record(source, result);
    if (result.is(ExprKind::new_task)) {
        diagnostics_
            .error(Code::task_not_awaited, source.span, "`{}` is a task, so it cannot simply be called",
                   result.routine->name)
            .fix(routine().can_wait() ? "write `wait` to run it here, or `start` to run it beside this"
                                      : "write `start` to run it as a fiber",
                 {source.span.before(), routine().can_wait() ? "wait " : "start "});
        result = error(source.span);
    }
    if (!is_within_limits(*result.type, source.span, diagnostics_)) return error(source.span);
    result.span = source.span;
    return result;
}

ir::Expr BodyChecker::expression_by_kind(const ast::Expr& source) {
    using Source = ast::Expr::Kind;
    switch (source.kind) {
        case Source::integer: return integer(source, false);
        case Source::real: return real(source);
        case Source::boolean: return build_.truth(source.flag);
        case Source::null: return ir::zero(type(TypeKind::null));
        case Source::text: return build_.text(source.name.text);
        case Source::string: return interpolation(source);
        case Source::id: return token(TypeKind::id, source.name.text);
        case Source::name: return name(source.name);
        case Source::member: return member(source);
        case Source::index: return index(source);
        case Source::call: return call(source);
        case Source::unary: return unary(source);
        case Source::binary: {
            Expr left = operand(source.operands[0]);
            return binary(source.name, std::move(left), operand(source.operands[1]));
        }
        case Source::assignment:
        case Source::increment: return assignment_value(source);
        case Source::conditional: return choice(source);
        case Source::cast: return cast(source);
        case Source::tuple:
        case Source::array: return open_list(source);
        case Source::object: return object(source);
        case Source::spawn: return spawn(source.operands[0], std::nullopt);
        case Source::start: return start(source);
        default: break;
    }
    if (source.is_wait())
        diagnostics_.error(Code::bad_wait, source.span, "a wait is a whole statement, initialiser or right side")
            .help("wait first, and keep the result in a variable");
    return error(source.span);
}

ir::Expr BodyChecker::operand(const ast::Expr& source) {
    Expr result = expression(source);
    if (!result.type->is(TypeKind::nothing)) return result;
    diagnostics_.error(Code::not_a_value, source.span, "this gives no value");
    return error(source.span);
}

std::vector<ir::Expr> BodyChecker::operands(std::span<const ast::Expr> sources) {
    Exprs all;
    all.reserve(sources.size());
    for (const ast::Expr& source : sources) all.push_back(operand(source));
    return all;
}

ir::Expr BodyChecker::integer(const ast::Expr& source, bool is_negated) {
    const std::uint64_t size = source.integer;
    const std::uint64_t spare = is_negated ? 1 : 0;
    const bool is_unsigned = source.suffix == 'u';
    TypeKind kind = size <= (is_unsigned ? UINT32_MAX : INT32_MAX + spare)
                        ? TypeKind::int32
                        : (size <= INT64_MAX + spare ? TypeKind::int64 : TypeKind::uint64);
    if (is_unsigned) kind = kind == TypeKind::int32 ? TypeKind::uint32 : TypeKind::uint64;
    Expr literal = ir::constant(type(kind), is_negated ? 0 - size : size);
    literal.flag = source.suffix == 'x' && !is_negated;
    literal.is_flexible = !is_unsigned;
    return literal;
}

ir::Expr BodyChecker::real(const ast::Expr& source) {
    const std::string& digits = source.name.text;
    const auto fits = [&](bool single) {
        double value = 0;
        return core::parse_real(digits.data(), digits.size(), single, value);
    };
    if (!fits(source.suffix == 'f')) {
        diagnostics_.error(Code::bad_number, source.span, "a `{}` cannot hold this number",
                           source.suffix == 'f' ? "float" : "double");
        return error(source.span);
    }
    Expr literal = real_literal(type(fits(true) ? TypeKind::float32 : TypeKind::float64), digits);
    literal.is_flexible = source.suffix != 'f';
    return literal;
}

ir::Expr BodyChecker::token(TypeKind kind, const std::string& name) {
    checker_.mention(name);
    Expr result = ir::constant(type(kind), static_cast<std::uint64_t>(core::id_of(name)));
    result.text = name;
    return result;
}

ir::Expr BodyChecker::interpolation(const ast::Expr& source) {
    Expr whole = build_.text("");
    for (const ast::Expr& part : source.operands) {
        if (part.kind != ast::Expr::Kind::hole || !part.flag) {
            whole = joined(std::move(whole), value(part.kind == ast::Expr::Kind::hole ? part.operands[0] : part));
            continue;
        }
        if (part.integer > detail::max_decimals)
            diagnostics_.error(Code::bad_string, part.span, "a number has at most {} decimals", detail::max_decimals);
        Expr number = conversions_.coerce(value(part.operands[0]), type(TypeKind::float64));
        Expr decimals = ir::make(ExprKind::decimals, type(TypeKind::float64), ir::list(std::move(number)));
        decimals.number = static_cast<std::uint32_t>(part.integer);
        whole = joined(std::move(whole), std::move(decimals));
    }
    return whole;
}

ir::Expr BodyChecker::as_text(Expr part) {
    part = conversions_.settle(std::move(part));
    return part.type->is(TypeKind::string) ? part : joined(build_.text(""), std::move(part));
}

ir::Expr BodyChecker::open_list(const ast::Expr& source) {
    Expr list = ir::make(ExprKind::aggregate, type(TypeKind::null), operands(source.operands));
    list.is_flexible = true;
    list.flag = source.kind == ast::Expr::Kind::tuple;
    if (!list.flag || list.operands.size() <= detail::max_tuple_size) return list;
    diagnostics_.error(Code::bad_type, source.span, "several results are 2 to {} values", detail::max_tuple_size)
        .help("use a struct");
    return error(source.span);
}

ir::Expr BodyChecker::index(const ast::Expr& source) {
    Expr container = value(source.operands[0]);
    const Type* whole = container.type;
    Expr key = value(source.operands[1],
                     whole->is(TypeKind::map) ? whole->key : (container.is_error() ? whole : type(TypeKind::int32)));
    if (container.is_error() || key.is_error()) return error(source.span);
    if (whole->is(TypeKind::string)) return build_.builtin("$byte_at", ir::list(std::move(container), std::move(key)));
    if (whole->is(TypeKind::mat4)) container = ir::field_of(std::move(container), &whole->fields.front());
    if (container.type->element != nullptr) {
        checker_.complete(container.type->element, source.span);
        return ir::element_of(std::move(container), std::move(key));
    }
    diagnostics_.error(Code::bad_operands, source.operands[0].span, "`{}` has no elements", whole->name);
    return error(source.span);
}

ir::Expr BodyChecker::cast(const ast::Expr& source) {
    Expr handle = value(source.operands[0]);
    const Type* model = checker_.named_type(source.name, where_);
    if (!handle.type->is_handle()) handle = conversions_.coerce(std::move(handle), type(TypeKind::entity));
    const bool can_cast = model->is(TypeKind::handle) || model->component != nullptr;
    if (!can_cast && !model->is(TypeKind::error)) {
        diagnostics_.error(Code::bad_type, source.name.span, "`{}` is not a model", source.name.text)
            .help(model->is_number() ? fmt::format("convert with `{}(x)`", model->name) : "");
    }
    if (handle.is_error() || !can_cast) return error(source.span);
    Expr found =
        model->component != nullptr
            ? build_.builtin("$as_component", ir::list(conversions_.coerce(std::move(handle), type(TypeKind::entity))),
                             model->component, model)
            : build_.builtin("$as", ir::list(std::move(handle)), model, model);
    return source.flag ? build_.negation(build_.builtin("$is_null", ir::list(std::move(found)))) : found;
}

ir::Expr BodyChecker::choice(const ast::Expr& source) {
    Expr test = condition(source.operands[0]);
    Exprs arms = operands(std::span(source.operands).subspan(1));
    const Type* common = conversions_.common_type(arms);
    if (common == nullptr) {
        diagnostics_.error(Code::type_mismatch, source.span,
                           "the two results are {} and {}, which have no type in common",
                           conversions_.type_text(arms[0]), conversions_.type_text(arms[1]));
    }
    if (common == nullptr || common->is(TypeKind::error) || test.is_error()) return error(source.span);
    return conditional(ir::list(std::move(test), conversions_.adapt(std::move(arms[0]), common),
                                conversions_.adapt(std::move(arms[1]), common)));
}

}  // namespace migoi::compiler
