#include "compiler/ir/places.hpp"

#include <algorithm>

namespace migoi::compiler::ir {

const Expr& root_of(const Expr& place) {
    const bool is_part =
        place.is(ExprKind::index) || (place.is(ExprKind::field) && !place.operands[0].type->is(TypeKind::instance));
    return is_part ? root_of(place.operands[0]) : place;
}

bool is_in_world(const Expr& place) {
    const Expr& root = root_of(place);
    return root.is(ExprKind::field) || root.is_entity_part() || (root.is(ExprKind::global) && !root.global->is_const);
}

bool has_checks(const Expr& place) {
    if (place.is(ExprKind::field)) return has_checks(place.operands[0]);
    if (place.is(ExprKind::index))
        return !place.flag || !place.operands[0].type->is(TypeKind::fixed_array) || has_checks(place.operands[0]);
    return place.is_entity_part() || place.is(ExprKind::instance);
}

bool may_overlap(const Expr& left, const Expr& right) {
    const Expr& first = root_of(left);
    const Expr& second = root_of(right);
    return first.is_place() && first.kind == second.kind && first.local == second.local &&
           first.global == second.global && first.field == second.field;
}

bool is_same(const Expr& left, const Expr& right) {
    return left.kind == right.kind && left.type == right.type && left.known == right.known &&
           left.local == right.local && left.global == right.global && left.field == right.field &&
           left.builtin == right.builtin && left.routine == right.routine && left.number == right.number &&
           left.text == right.text && std::ranges::equal(left.operands, right.operands, is_same);
}

}  // namespace migoi::compiler::ir
