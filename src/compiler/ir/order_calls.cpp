#include <algorithm>

#include "compiler/ir/order.hpp"

namespace migoi::compiler::ir {
namespace {

/// Whether the callee reads the operand where it lies, for as long as it runs.
bool is_lent(const Expr& call, const Expr& operand) {
    if (call.is(ExprKind::new_task)) return false;
    return operand.type->is_borrowed() || (call.is(ExprKind::builtin) && operand.type == call.subject);
}

Expr copied(Expr place) {
    const Type* type = place.type;
    return make(ExprKind::copy, type, list(std::move(place)));
}

/// Changing a variable in place looks the same as copying it in and back, if nothing else can see it meanwhile.
bool can_pass_in_place(const Expr& call, std::size_t index) {
    const Expr& place = call.operands[index];
    const Expr& root = root_of(place);
    if (!root.is(ExprKind::local) || root.local->is_captured || is_bit(place)) return false;
    const Footprint own = footprint_of(place);
    for (std::size_t i = 0; i < call.operands.size(); ++i) {
        if (i == index) continue;
        if (is_inout(call, i) && may_overlap(call.operands[i], place)) return false;
        const bool comes_later = i > index || call.operands[i].is(ExprKind::instance);
        if (comes_later && own.conflicts_with(footprint_of(call.operands[i]))) return false;
    }
    return true;
}

/// Calls `visit` for the arrays of plain data that `place` is or has as fields, each with the same part of `copy`.
template <class Visit>
void for_plain_arrays(const Expr& place, const Expr& copy, const Visit& visit) {
    if (place.type->is(TypeKind::array) && !place.type->element->is_managed) visit(place, copy);
    if (!place.type->is(TypeKind::structure)) return;
    for (const Field& field : place.type->fields) {
        if (holds_array(*field.type)) for_plain_arrays(field_of(place, &field), field_of(copy, &field), visit);
    }
}

/// See `detail::Loan`. Lending reaches the place once more, which must not be what faults.
bool can_lend(const Expr& call, std::size_t index) {
    const Expr& place = call.operands[index];
    if (!is_inout(call, index) || !is_in_world(place) || root_of(place).is_entity_part() || !holds_array(*place.type) ||
        may_see_arrays(call))
        return false;
    for (std::size_t i = 0; i < call.operands.size(); ++i) {
        if (i != index && is_inout(call, i) && may_overlap(call.operands[i], place)) return false;
    }
    const auto changes = [](const Expr& operand) { return footprint_of(operand).changes_anything(); };
    return !has_checks(place) || std::ranges::none_of(std::span(call.operands).subspan(index + 1), changes);
}

/// Whether the operand would change what is lent, or let the callee see it.
bool must_precede_loans(const Expr& operand, std::span<const Expr> lent) {
    const auto overlaps = [&](const Expr& place) { return may_overlap(operand, place); };
    const bool may_share = holds_array(*operand.type) && !root_of(operand).is_place();
    return !lent.empty() &&
           (may_share || footprint_of(operand).changes_anything() || std::ranges::any_of(lent, overlaps));
}

}  // namespace

Expr Orderer::call(Expr expression) {
    std::vector<Expr>& operands = expression.operands;
    const bool may_write = !expression.is(ExprKind::new_task) &&
                           (callee_effects(expression) & core::effect::calls) != 0 &&
                           (callee_effects(expression) & core::effect::writes) != 0;
    bool has_inout = false;
    for (std::size_t i = 0; i < operands.size(); ++i) {
        Expr& operand = operands[i];
        if (is_inout(expression, i)) {
            has_inout = true;
        } else if (operand.is(ExprKind::zero) && operand.type->size > large_value_size) {
            operand = spill(std::move(operand));
        } else if (may_write && is_lent(expression, operand) &&
                   (is_in_world(operand) || operand.is(ExprKind::sequence))) {
            operand = copied(std::move(operand));
        }
    }
    if (has_inout && expression.is(ExprKind::call)) return call_with_inout(std::move(expression));
    if (has_inout || (!operands.empty() && operands[0].is(ExprKind::instance))) {
        order_in_place(operands);
    } else {
        order_operands(operands);
    }
    return expression;
}

/// The first operand is what the operation works on. Like the target of an assignment, it is reached last.
void Orderer::order_in_place(std::span<Expr> operands) {
    Expr& target = operands.front();
    const std::span<Expr> arguments = operands.subspan(1);
    Footprint later;
    for (const Expr& argument : arguments) later.add(argument);
    order_place(target, later, Access::write);
    std::vector<bool> may_lie_in_target;
    for (const Expr& argument : arguments)
        may_lie_in_target.push_back(argument.is(ExprKind::sequence) || may_overlap(argument, target));
    order_operands(arguments, has_checks(target) ? footprint_of(target) : Footprint{});
    if (target.is(ExprKind::instance)) return;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        Expr& argument = arguments[i];
        if (may_lie_in_target[i] && argument.is(ExprKind::local) && argument.local->kind == Local::Kind::reference) {
            argument = spill(copied(std::move(argument)));
        } else if (!argument.is(ExprKind::decimals) && needs_isolation(argument, target)) {
            argument = spill(std::move(argument));
        }
    }
}

/// Passes a copy in place of the operand, and gives the statement that writes it back.
Stmt Orderer::copy_in(Expr& call, std::size_t index, Footprint later) {
    Expr& operand = call.operands[index];
    later.add(call);
    order_place(operand, later, Access::twice);
    const std::vector<Local*>& parameters = call.routine->parameters;
    Local* copy = routine_.add_local(parameters[parameters.size() - (call.operands.size() - index)]->name, operand.type,
                                     Local::Kind::temporary);
    emit(let(copy, value(operand)));
    return assign(std::exchange(operand, read(copy)), last_read(copy));
}

/// Opens the loans on what is to be written back, or closes them.
void Orderer::for_lent_arrays(const Stmt& write_back, bool lends) {
    const Expr& whole_copy = write_back.expressions[1].operands[0];
    for_plain_arrays(write_back.expressions[0], whole_copy, [&](const Expr& array, const Expr& copy) {
        emit(evaluate(lends ? build_.builtin("$lend", list(array, copy), array.type)
                            : build_.builtin("$end_loan", list(array), array.type)));
    });
}

Expr Orderer::call_with_inout(Expr expression) {
    std::vector<Expr>& operands = expression.operands;
    std::vector<bool> is_in_place(operands.size());
    std::vector<bool> is_on_loan(operands.size());
    std::vector<Expr> lent;
    Footprint changed;
    for (std::size_t i = 0; i < operands.size(); ++i) {
        is_in_place[i] = !is_naive_ && is_inout(expression, i) && can_pass_in_place(expression, i);
        is_on_loan[i] = !is_naive_ && can_lend(expression, i);
        if (is_in_place[i]) changed.writes.push_back(root_of(operands[i]).local);
        if (is_on_loan[i]) lent.push_back(operands[i]);
    }
    std::ranges::sort(changed.writes);
    std::vector<std::pair<Stmt, bool>> write_backs;
    for (std::size_t i = 0; i < operands.size(); ++i) {
        Expr& operand = operands[i];
        Footprint later = operand.type->is_borrowed() ? changed : Footprint{};
        for (const Expr& rest : std::span(operands).subspan(i + 1)) later.add(rest);
        // As in any call, a handle is checked after the arguments.
        if (i > 0 && operands[0].is(ExprKind::instance)) later.add(operands[0]);
        if (is_in_place[i] || operand.is(ExprKind::instance)) {
            order_place(operand, is_in_place[i] ? Footprint{} : later, Access::write);
        } else if (is_inout(expression, i)) {
            write_backs.emplace_back(copy_in(expression, i, std::move(later)), is_on_loan[i]);
        } else {
            const bool moves =
                is_naive_ || footprint_of(operand).conflicts_with(later) || must_precede_loans(operand, lent);
            operand = moves ? spill(value(std::move(operand))) : value(std::move(operand));
        }
    }
    if (write_backs.empty()) return expression;
    for (const auto& [write_back, has_loans] : write_backs) {
        if (has_loans) for_lent_arrays(write_back, true);
    }
    Expr result = build_.nothing();
    if (expression.type->is(TypeKind::nothing)) {
        emit(evaluate(std::move(expression)));
    } else {
        result = spill(std::move(expression));
    }
    for (auto& [write_back, has_loans] : write_backs) {
        if (has_loans) for_lent_arrays(write_back, false);
        order_simple(std::move(write_back));
    }
    return result;
}

}  // namespace migoi::compiler::ir
