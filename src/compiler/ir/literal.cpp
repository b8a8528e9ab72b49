#include "compiler/ir/literal.hpp"

namespace migoi::compiler::ir {

std::optional<core::Literal> literal_of(const Expr& value) {
    if (value.known) return core::Literal{*value.known};
    if (value.is(ExprKind::zero) || value.is(ExprKind::text)) return core::Literal{0, value.text};
    if (value.is(ExprKind::global) && value.global->is_const) return value.global->initial;
    if (!value.is(ExprKind::aggregate) && !value.is(ExprKind::repeated)) return std::nullopt;
    core::Literal whole;
    for (const Expr& operand : value.operands) {
        std::optional<core::Literal> part = literal_of(operand);
        if (!part) return std::nullopt;
        whole.parts.push_back(std::move(*part));
    }
    return whole;
}

}  // namespace migoi::compiler::ir
