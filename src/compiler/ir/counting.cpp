#include "compiler/ir/counting.hpp"

#include <algorithm>

#include "compiler/ir/effects.hpp"

namespace migoi::compiler::ir {

Invariants::Invariants(const Stmt& loop) {
    walk_statements(loop, [&](const Stmt& statement) {
        if (statement.local != nullptr) declared_.push_back(statement.local);
    });
    walk_changes(loop, [&](const Expr& place) { written_.push_back(&place); });
}

std::ptrdiff_t Invariants::writes_to(const Expr& place) const {
    return std::ranges::count_if(written_, [&](const Expr* written) { return may_overlap(*written, place); });
}

bool Invariants::is_steady(const Expr& place) const {
    if (place.is(ExprKind::field)) return place.operands[0].is(ExprKind::self) || is_steady(place.operands[0]);
    if (place.is(ExprKind::index)) return place.flag && is_steady(place.operands[0]) && is_invariant(place.operands[1]);
    return place.is(ExprKind::global) || (place.is(ExprKind::local) && std::ranges::count(declared_, place.local) == 0);
}

bool Invariants::is_invariant(const Expr& value) const {
    if (value.known) return true;
    if (!value.type->is_scalar()) return false;
    if (value.is_place()) return is_steady(value) && writes_to(value) == 0;
    if (value.is_builtin("$array_length")) return is_steady(value.operands[0]);
    return value.is(ExprKind::builtin) && value.builtin->effects == core::effect::pure &&
           std::ranges::all_of(value.operands, [&](const Expr& operand) { return is_invariant(operand); });
}

std::optional<Count> count_of(const Stmt& loop, const Invariants& invariants, const Builder& build) {
    const Stmt* step = step_of(loop);
    if (loop.expressions.empty() || step == nullptr || !step->is(StmtKind::update)) return std::nullopt;
    const Expr& test = loop.expressions[0];
    const Expr& counter = step->expressions[0];
    const Expr& change = step->expressions[1];
    const bool rises = change.is_builtin("+") && (test.is_builtin("<") || test.is_builtin("<="));
    const bool falls = change.is_builtin("-") && (test.is_builtin(">") || test.is_builtin(">="));
    if ((!rises && !falls) || !counter.is(ExprKind::local) || !counter.type->is(TypeKind::int32)) return std::nullopt;
    const Expr& bound = test.operands[1];
    const Expr& stride = change.operands[1];
    if (test.operands[0].local != counter.local || !invariants.is_steady(counter) ||
        invariants.writes_to(counter) != 1 || !invariants.is_invariant(bound) || !invariants.is_invariant(stride))
        return std::nullopt;

    const auto after = [&](const Expr& value) {
        return build.overload("+", counter.type, list(value, build.integer(1)));
    };
    if (falls) return Count{counter, test.is_builtin(">") ? after(bound) : bound, after(counter), stride, true};
    const bool stops_before = test.is_builtin("<");
    return Count{counter, counter, stops_before ? bound : after(bound), stride, !stops_before || stride.known != 1};
}

}  // namespace migoi::compiler::ir
