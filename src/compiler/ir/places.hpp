// What can be told of a place from how it is written.
#pragma once
#include "compiler/ir/program.hpp"

namespace migoi::compiler::ir {

/// The variable, body property or temporary value that a place is a part of.
const Expr& root_of(const Expr& place);

/// Whether a place lies in the world, where any call may change it.
bool is_in_world(const Expr& place);

/// Whether reaching a place takes a check or a search, rather than an offset alone.
bool has_checks(const Expr& place);

bool may_overlap(const Expr& left, const Expr& right);

/// Whether the two are written alike.
bool is_same(const Expr& left, const Expr& right);

inline bool is_bit(const Expr& place) {
    return place.is(Expr::Kind::index) && place.operands[0].type->is(TypeKind::bit_array);
}

}  // namespace migoi::compiler::ir
