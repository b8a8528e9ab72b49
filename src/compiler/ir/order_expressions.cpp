#include <algorithm>

#include "compiler/ir/order.hpp"

namespace migoi::compiler::ir {
namespace {

/// C++ compilers limit how deeply brackets nest.
constexpr std::uint32_t deepest_expression = 24;

bool is_fixed_value(const Expr& expression) {
    if (expression.is(ExprKind::entity_of) || expression.is(ExprKind::move))
        return is_fixed_value(expression.operands[0]);
    if (expression.is(ExprKind::local))
        return expression.local->is_read_only ||
               (expression.local->kind == Local::Kind::temporary && !expression.local->is_captured);
    return expression.known || expression.is(ExprKind::text) || expression.is(ExprKind::zero) ||
           expression.is(ExprKind::self);
}

std::string temporary_name(const Expr& expression) {
    if (expression.local != nullptr) return expression.local->name;
    if (expression.global != nullptr) return expression.global->name;
    if (expression.field != nullptr) return expression.field->name;
    if (expression.routine != nullptr) return expression.routine->name + "_result";
    if (expression.is(ExprKind::index)) return temporary_name(expression.operands[0]) + "_item";
    return expression.is(ExprKind::copy) ? temporary_name(expression.operands[0]) : "value";
}

/// The indices, handles and temporary values that a place is computed from, in the order of evaluation.
void gather_steps(Expr& place, std::vector<Expr*>& steps) {
    if (place.is(ExprKind::field) || place.is(ExprKind::index)) gather_steps(place.operands[0], steps);
    if (place.is(ExprKind::index) || place.is_entity_part() || place.is(ExprKind::instance)) {
        steps.push_back(&place.operands.back());
    } else if (!place.is_place() && !place.is(ExprKind::self)) {
        steps.push_back(&place);
    }
}

/// Forgets what the checker has worked out: that an operation is constant, or that it needs no check.
void forget_proofs(Expr& expression) {
    if (!expression.operands.empty()) expression.known.reset();
    if (expression.is_builtin("$/") || expression.is_builtin("$%") || expression.is_builtin("$<<") ||
        expression.is_builtin("$>>"))
        expression.builtin = find_overload(expression.builtin->name.substr(1), *expression.operands[0].type, 2);
    for (Expr* part = &expression; part->is(ExprKind::index) || part->is(ExprKind::field); part = part->operands.data())
        part->flag = false;
}

}  // namespace

bool needs_isolation(const Expr& source, const Expr& target) {
    if (is_fixed_value(source) && !may_overlap(source, target)) return false;
    if (source.is_place())
        return may_overlap(source, target) &&
               (source.type->is_borrowed() || !source.type->is_scalar() || has_checks(source));
    return source.type->is_managed && has_checks(target);
}

Expr Orderer::value(Expr expression) {
    if (is_naive_) forget_proofs(expression);
    if (expression.known) return expression;
    const bool is_too_deep =
        ++depth_ % deepest_expression == 0 && expression.type->size != 0 && !expression.is(ExprKind::decimals);
    Expr result = value_by_kind(std::move(expression));
    --depth_;
    return is_too_deep ? spill(std::move(result)) : result;
}

Expr Orderer::value_by_kind(Expr expression) {
    const bool is_large = expression.type->size > large_value_size;
    if (is_bit(expression)) {
        const Type* bits = expression.operands[0].type;
        order_place(expression, {}, Access::twice);
        return build_.builtin("$get_bit", std::move(expression.operands), bits);
    }
    if (expression.is_place() || expression.is(ExprKind::instance)) {
        order_place(expression, {}, Access::read);
        return expression;
    }
    switch (expression.kind) {
        case ExprKind::sequence: return inlined(std::move(expression));
        case ExprKind::both:
        case ExprKind::either: return lazy_logic(std::move(expression));
        case ExprKind::conditional: return lazy_choice(std::move(expression));
        case ExprKind::call:
        case ExprKind::new_task:
        case ExprKind::builtin: return call(std::move(expression));
        case ExprKind::repeated: return built_in_parts(std::move(expression));
        case ExprKind::aggregate:
            if (expression.type->is(TypeKind::mat4)) {
                // Its one field is no value in C++, so that stays where it is, however deep.
                order_operands(expression.operands[0].operands);
                return expression;
            }
            if (is_large || expression.type->is(TypeKind::bit_array)) return built_in_parts(std::move(expression));
            break;
        case ExprKind::copy:
            if (is_large) return spill(value(std::move(expression.operands[0])));
            break;
        case ExprKind::concat: order_parts(expression.operands); break;
        default: break;
    }
    order_operands(expression.operands);
    return expression;
}

Expr Orderer::inlined(Expr sequence) {
    const bool checked = std::exchange(checks_interrupts_, false);
    for (Stmt& statement : *sequence.statements) {
        if (statement.bodies.empty()) {
            order_simple(std::move(statement));
        } else {
            order(std::move(statement));
        }
    }
    checks_interrupts_ = checked;
    return value(std::move(sequence.operands[0]));
}

Expr Orderer::lazy_logic(Expr logic) {
    logic.operands[0] = value(std::move(logic.operands[0]));
    Block before_right = gather([&] { logic.operands[1] = value(std::move(logic.operands[1])); });
    if (before_right.empty()) return logic;
    Local* result = routine_.add_local("holds", logic.type, Local::Kind::temporary);
    emit(let(result, std::move(logic.operands[0])));
    before_right.push_back(assign(read(result), std::move(logic.operands[1])));
    emit(if_then(logic.is(ExprKind::both) ? read(result) : build_.negation(read(result)), std::move(before_right)));
    return read(result);
}

Expr Orderer::lazy_choice(Expr choice) {
    choice.operands[0] = value(std::move(choice.operands[0]));
    Block arms;
    for (Expr& arm : std::span(choice.operands).subspan(1)) {
        arms.push_back(statement(StmtKind::arm, {}, gather([&] { arm = value(std::move(arm)); })));
    }
    if (arms[0].bodies.empty() && arms[1].bodies.empty() && choice.type->size <= large_value_size) {
        // In C++ a choice between two places is a place, and here it is a value.
        for (Expr& arm : std::span(choice.operands).subspan(1)) {
            if (arm.is_place() && arm.type->is_between(TypeKind::mat4, TypeKind::map) && !arm.type->is_scalar() &&
                !arm.type->is_handle())
                arm = make(ExprKind::copy, choice.type, list(std::move(arm)));
        }
        return choice;
    }
    Local* result = routine_.add_local("choice", choice.type, Local::Kind::temporary);
    emit(let(result));
    arms[0].expressions.push_back(std::move(choice.operands[0]));
    for (std::size_t i = 0; i < arms.size(); ++i)
        arms[i].bodies.push_back(assign(read(result), std::move(choice.operands[i + 1])));
    emit(statement(StmtKind::if_else, {}, std::move(arms)));
    return last_read(result);
}

/// Fills a local part by part, for a value that is too large for the stack or has no literal in C++.
Expr Orderer::built_in_parts(Expr whole) {
    Local* result = routine_.add_local("value", whole.type, Local::Kind::temporary);
    emit(let(result));
    if (whole.is(ExprKind::repeated)) {
        order_evaluate(build_.builtin("fill", list(read(result), std::move(whole.operands[0])), whole.type));
        return last_read(result);
    }
    for (std::size_t i = 0; i < whole.operands.size(); ++i) {
        if (is_zero(whole.operands[i])) continue;
        Expr part = whole.type->is_array() ? element_of(read(result), build_.integer(static_cast<std::int32_t>(i)))
                                           : field_of(read(result), &whole.type->fields[i]);
        emit_scoped(gather([&] { order_assign(std::move(part), std::move(whole.operands[i])); }));
    }
    return last_read(result);
}

void Orderer::order_operands(std::span<Expr> operands, Footprint later) {
    enum class Need : std::uint8_t { nothing, reference, value };
    std::vector<Need> needs(operands.size(), Need::nothing);
    const bool is_alone = operands.size() == 1 && later.effects == core::effect::pure && later.reads.empty();
    for (std::size_t i = is_alone ? 0 : operands.size(); i-- > 0;) {
        const Footprint own = footprint_of(operands[i]);
        if (own.conflicts_with(later)) needs[i] = later.changes_anything() ? Need::value : Need::reference;
        later.add(own);
    }
    if (is_naive_) std::ranges::fill(needs, Need::value);
    for (std::size_t i = 0; i < operands.size(); ++i) {
        Expr& operand = operands[i].is(ExprKind::decimals) ? operands[i].operands[0] : operands[i];
        operand = value(std::move(operand));
        if (needs[i] == Need::nothing) continue;
        const bool can_refer =
            needs[i] == Need::reference && operand.type->is_borrowed() && root_of(operand).is_place();
        operand = can_refer ? bind(std::move(operand), true) : spill(std::move(operand));
    }
}

/// A handle is written out as `null` once it is destroyed, so a part that a later one may change becomes text first.
void Orderer::order_parts(std::span<Expr> parts) {
    Footprint later;
    for (std::size_t i = parts.size(); i-- > 0;) {
        Expr& part = parts[i];
        const bool may_change = is_naive_ ? i + 1 < parts.size() : later.has(core::effect::writes);
        if (may_change && appender_for(part)->name == "$append_described") {
            part = make(ExprKind::concat, build_.type(TypeKind::string), list(std::move(part)));
        }
        later.add(part);
    }
}

/// Leaves the checks for last: they see what the indices, and whatever comes `later`, have changed.
void Orderer::order_place(Expr& place, Footprint later, Access access) {
    std::vector<Expr*> steps;
    gather_steps(place, steps);
    std::vector<bool> moves(steps.size());
    for (std::size_t i = steps.size(); i-- > 0;) {
        const Footprint own = footprint_of(*steps[i]);
        const bool is_cheap = steps[i]->is(ExprKind::local) || is_fixed_value(*steps[i]);
        const bool may_dangle = access != Access::read && steps[i]->is_place() && may_overlap(*steps[i], place);
        moves[i] = own.conflicts_with(later) || own.changes_anything() || own.has(core::effect::prints) || may_dangle ||
                   (access == Access::twice && !is_cheap);
        later.add(own);
    }
    for (std::size_t i = 0; i < steps.size(); ++i) {
        Expr step = value(std::move(*steps[i]));
        if (is_naive_ || moves[i] || step.type->size > large_value_size) step = spill(std::move(step));
        *steps[i] = step.is(ExprKind::move) ? std::move(step.operands[0]) : std::move(step);
    }
}

Expr Orderer::spill(Expr expression) {
    const bool is_large_zero = expression.is(ExprKind::zero) && expression.type->size > large_value_size;
    if (is_naive_ ? expression.type->is(TypeKind::instance) : is_fixed_value(expression) && !is_large_zero)
        return expression;
    Local* temporary = routine_.add_local(temporary_name(expression), expression.type, Local::Kind::temporary);
    temporary->is_read_only = !expression.type->is_managed;
    emit(let(temporary, expression.is(ExprKind::copy) ? std::move(expression.operands[0]) : std::move(expression)));
    return last_read(temporary);
}

Expr Orderer::bind(Expr place, bool is_read_only) {
    if (place.is(ExprKind::local)) return place;
    Local* reference = routine_.add_local(temporary_name(place), place.type, Local::Kind::reference);
    reference->is_read_only = is_read_only;
    emit({.kind = StmtKind::bind, .expressions = list(std::move(place)), .local = reference});
    return read(reference);
}

}  // namespace migoi::compiler::ir
