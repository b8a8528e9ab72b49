#include "compiler/check/conversions.hpp"

#include <algorithm>

#include "compiler/check/limits.hpp"
#include "core/number_text.hpp"

namespace migoi::compiler {
namespace {

using ir::Expr;
using ir::ExprKind;
using ir::Type;
using ir::TypeKind;

constexpr int literal_cost = 1;
constexpr int widening_cost = 2;
constexpr int narrowing_cost = 3;
constexpr int nearest_real_cost = 4;
constexpr int other_real_cost = 6;
constexpr int entity_cost = 1000;

bool fits(const Expr& value, const Type& to) {
    const std::int64_t number = ir::known_integer(value);
    if (number < 0 && value.type->is_unsigned()) return to.is(TypeKind::uint64);
    if (to.size == sizeof number) return number >= 0 || !to.is_unsigned();
    return to.is_unsigned() ? std::in_range<std::uint32_t>(number) : std::in_range<std::int32_t>(number);
}

std::string_view script_name(const core::Builtin& builtin) {
    return std::string_view(builtin.name).substr(builtin.name.starts_with('$') ? 1 : 0);
}

/// The operands that have the type of the result, and change with it.
template <class Node>
auto typed_operands(Node& literal) {
    const std::span operands(literal.operands);
    if (literal.is(ExprKind::conditional)) return operands.subspan(1);
    const bool shifts =
        literal.builtin != nullptr && (script_name(*literal.builtin) == "<<" || script_name(*literal.builtin) == ">>");
    return shifts ? operands.first(1) : operands;
}

/// The cost of working a tree of integer literals out in another integer type.
Cost integer_literal_cost(const Expr& literal, const Type& to) {
    if (literal.is(ExprKind::constant)) {
        const bool is_bit_pattern = literal.flag && (to.size == sizeof(std::uint64_t) || literal.known <= UINT32_MAX);
        return fits(literal, to) ? literal_cost : (is_bit_pattern ? Cost(widening_cost) : std::nullopt);
    }
    if (literal.builtin != nullptr &&
        ir::find_overload(script_name(*literal.builtin), to, literal.operands.size()) == nullptr)
        return std::nullopt;
    int worst = literal_cost;
    for (const Expr& operand : typed_operands(literal)) {
        const Cost cost = integer_literal_cost(operand, to);
        if (!cost) return std::nullopt;
        worst = std::max(worst, *cost);
    }
    return worst;
}

Cost handle_cost(const Type& from, const Type& to) {
    if (to.is(TypeKind::entity) && to.component == nullptr) return entity_cost;
    int distance = 0;
    for (const ir::Model* model = from.model; model != nullptr; model = model->base, ++distance) {
        if (model->handle == &to) return distance;
    }
    return std::nullopt;
}

const Type* item_type(const Type& list, std::size_t index) {
    return list.is_array() ? list.element : list.fields[index].type;
}

}  // namespace

Expr real_literal(const Type* type, const std::string& digits) {
    double value = 0;
    core::parse_real(digits.data(), digits.size(), type->is(TypeKind::float32), value);
    Expr literal = ir::real_constant(type, value);
    literal.text = digits;
    literal.is_flexible = true;
    return literal;
}

Expr conditional(std::vector<Expr> operands) {
    const Type* type = operands[1].type;
    Expr choice = ir::make(ExprKind::conditional, type, std::move(operands));
    const auto is_known = [](const Expr& operand) { return operand.known.has_value(); };
    if (std::ranges::all_of(choice.operands, is_known))
        choice.known = choice.operands[choice.operands[0].known == 1 ? 1 : 2].known;
    choice.is_flexible = type->is_number() && choice.operands[1].is_flexible && choice.operands[2].is_flexible;
    return choice;
}

Expr Conversions::error(Span span) const { return {.type = build_.type(TypeKind::error), .span = span}; }

Cost Conversions::cost(const Expr& value, const Type* to) const {
    const Type* from = value.type;
    if (value.is_error() || to->is(TypeKind::error)) return 0;
    if (is_open_list(value)) return list_cost(value, to);
    if (from == to) return 0;
    if (from->is(TypeKind::null)) return to->is_handle() || to->is_token() ? Cost(literal_cost) : std::nullopt;
    if (from->is_handle()) return handle_cost(*from, *to);
    return from->is_number() && to->is_number() ? number_cost(value, to) : std::nullopt;
}

Cost Conversions::list_cost(const Expr& list, const Type* to) const {
    const std::size_t count = list.operands.size();
    const bool has_shape = list.flag ? to->is(TypeKind::tuple) && to->fields.size() == count
                                     : to->is(TypeKind::array) || (to->is_array() && to->count == count);
    if (!has_shape) return std::nullopt;
    int worst = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Cost item = cost(list.operands[i], item_type(*to, i));
        if (!item) return std::nullopt;
        worst = std::max(worst, *item);
    }
    return worst + (to->count != 0 ? literal_cost : 0);
}

Cost Conversions::number_cost(const Expr& value, const Type* to) const {
    const Type* from = value.type->is_storage() ? build_.type(TypeKind::int32) : value.type;
    if (from == to) return 0;
    if (from->is_real())
        return to->is(TypeKind::float64) ? Cost(value.is_flexible ? literal_cost : widening_cost) : std::nullopt;
    if (to->is_real())
        return from->size == to->size ? nearest_real_cost
                                      : (from->size < to->size ? nearest_real_cost + 1 : other_real_cost);
    if (to->is_storage()) return cost(value, build_.type(TypeKind::int32)) ? Cost(narrowing_cost) : std::nullopt;
    if (const Cost as_literal = value.is_flexible ? integer_literal_cost(value, *to) : std::nullopt) return as_literal;
    if (from->size < to->size && (from->is_unsigned() || !to->is_unsigned()))
        return from->is_unsigned() == to->is_unsigned() ? widening_cost : narrowing_cost;
    return value.known && fits(value, *to) ? Cost(narrowing_cost) : std::nullopt;
}

Expr Conversions::adapt(Expr value, const Type* to) const {
    const Span span = value.span;
    const Type* from = value.type;
    if (value.is_error() || to->is(TypeKind::error)) return error(span);
    if (is_open_list(value)) return adapt_list(std::move(value), to);
    if (from == to) return value;
    if (from->is(TypeKind::null)) {
        value = ir::zero(to);
    } else if (from->component != nullptr) {
        value = ir::reinterpret(std::move(value), to);
    } else if (from->is(TypeKind::handle) && value.is(ExprKind::handle_of) && to->is(TypeKind::entity)) {
        value = ir::make(ExprKind::entity_of, to, std::move(value.operands));
    } else if (from->is(TypeKind::handle)) {
        value = to->is(TypeKind::entity) ? build_.builtin("$to_entity", ir::list(std::move(value)))
                                         : ir::reinterpret(std::move(value), to);
    } else if (value.is_flexible && !to->is_storage() && (to->is_real() || integer_literal_cost(value, *to))) {
        value = retyped(std::move(value), to);
    } else {
        value = build_.convert(std::move(value), to);
    }
    value.span = span;
    return value;
}

Expr Conversions::adapt_list(Expr list, const Type* to) const {
    for (std::size_t i = 0; i < list.operands.size(); ++i)
        list.operands[i] = adapt(std::move(list.operands[i]), item_type(*to, i));
    if (std::ranges::any_of(list.operands, &Expr::is_error)) return error(list.span);
    return {.kind = list.operands.empty() ? ExprKind::zero : ExprKind::aggregate,
            .type = to,
            .span = list.span,
            .operands = std::move(list.operands)};
}

Expr Conversions::retyped(Expr literal, const Type* to) const {
    Expr result;
    if (literal.is(ExprKind::constant) && to->is_real()) {
        const bool is_huge = literal.type->is(TypeKind::uint64);
        result = real_literal(to, literal.type->is_real() ? literal.text
                                                          : (is_huge ? std::to_string(*literal.known)
                                                                     : std::to_string(ir::known_integer(literal))));
    } else if (literal.is(ExprKind::constant)) {
        result = ir::constant(to, static_cast<std::uint64_t>(ir::known_integer(literal)));
        result.flag = literal.flag;
    } else if (literal.is_builtin("$convert")) {
        result = build_.convert(std::move(literal.operands[0]), to);
    } else if (literal.type->is_real() != to->is_real()) {
        // `1 / 2` divides integers in any context.
        result = build_.convert(std::move(literal), to);
    } else {
        for (Expr& operand : typed_operands(literal)) operand = retyped(std::move(operand), to);
        result = literal.is(ExprKind::conditional)
                     ? conditional(std::move(literal.operands))
                     : build_.overload(script_name(*literal.builtin), to, std::move(literal.operands));
    }
    result.is_flexible = true;
    return result;
}

Expr Conversions::coerce(Expr value, const Type* to) const {
    if (cost(value, to)) {
        value = adapt(std::move(value), to);
        value.is_flexible = false;
        return value;
    }
    const bool has_bad_item =
        is_open_list(value) && list_cost({.flag = value.flag, .operands = {value.operands.size(), error({})}}, to);
    for (std::size_t i = 0; has_bad_item && i < value.operands.size(); ++i)
        value.operands[i] = coerce(std::move(value.operands[i]), item_type(*to, i));
    if (!has_bad_item)
        diagnostics_.error(Code::type_mismatch, value.span, "expected `{}`, but this is {}", to->name, type_text(value))
            .help(advice(value, to));
    return error(value.span);
}

std::string Conversions::advice(const Expr& value, const Type* to) const {
    const Type* from = value.type;
    const auto is_countable = [](const Type* type) { return type->is_number() || type->is(TypeKind::enumeration); };
    if (is_countable(from) && is_countable(to)) return fmt::format("write `{}(…)` to convert it", to->name);
    if (to->is(TypeKind::boolean) && (from->is_number() || from->is_handle()))
        return from->is_number() ? "compare it, as in `x != 0`" : "compare it, as in `x != null`";
    if (to->is_handle() && from->is_handle())
        return fmt::format("write `… as {}`, which gives `null` if it is none", to->name);
    if (to->is(TypeKind::string) && !from->is(TypeKind::nothing)) return "write it in a string, as in `\"{x}\"`";
    if (from->is(TypeKind::fixed_array) && to->is(TypeKind::array) && from->element == to->element)
        return "write `xs.slice(0, xs.length)`";
    if (is_open_list(value) && !value.flag && to->is_array())
        return fmt::format("it has {} elements", value.operands.size());
    return to->is(TypeKind::vec3) && from->is(TypeKind::vec2) ? "write `vec3(v, 0)`" : "";
}

Expr Conversions::settle(Expr value) const {
    if (const Type* type = natural_type(value))
        return is_within_limits(*type, value.span, diagnostics_) ? coerce(std::move(value), type) : error(value.span);
    const bool is_empty = value.operands.empty();
    diagnostics_
        .error(Code::type_mismatch, value.span, "{}",
               is_empty ? "nothing says what this array holds" : "these values have no type in common")
        .help("declare the type, as in `int[] xs = [];`");
    return error(value.span);
}

const Type* Conversions::natural_type(const Expr& value) const {
    if (!is_open_list(value)) {
        if (value.type->is(TypeKind::null)) return build_.type(TypeKind::entity);
        return value.type->is_storage() ? build_.type(TypeKind::int32) : value.type;
    }
    if (!value.flag) {
        const Type* element = common_type(value.operands);
        return element != nullptr ? build_.types().array_of(element) : nullptr;
    }
    std::vector<const Type*> items;
    for (const Expr& item : value.operands) items.push_back(natural_type(item));
    return std::ranges::count(items, nullptr) == 0 ? build_.types().tuple_of(items) : nullptr;
}

const Type* Conversions::common_type(std::span<const Expr> values) const {
    std::vector<const Type*> candidates;
    const auto offer = [&](const Type* type) {
        if (type != nullptr && std::ranges::find(candidates, type) == candidates.end()) candidates.push_back(type);
    };
    for (const Expr& value : values) {
        if (value.is_error()) return value.type;
        offer(natural_type(value));
        for (const ir::Model* model = value.type->model; model != nullptr; model = model->base) offer(model->handle);
        if (value.type->is_handle()) offer(build_.type(TypeKind::entity));
    }
    const Type* best = nullptr;
    std::int64_t least = INT64_MAX;
    for (const Type* candidate : candidates) {
        std::int64_t total = 0;
        const auto converts = [&](const Expr& value) {
            const Cost one = cost(value, candidate);
            total += one.value_or(0);
            return one.has_value();
        };
        if (std::ranges::all_of(values, converts) && total < least) {
            best = candidate;
            least = total;
        }
    }
    return best;
}

std::string Conversions::type_text(const Expr& value) const {
    if (value.type->is(TypeKind::null) && !is_open_list(value)) return "`null`";
    const Type* type = natural_type(value);
    return type != nullptr ? "`" + type->name + "`" : "an array";
}

}  // namespace migoi::compiler
