#include <algorithm>

#include "compiler/ir/effects.hpp"
#include "compiler/ir/passes.hpp"

namespace migoi::compiler::ir {
namespace {

constexpr std::uint64_t bytes_per_level = 512;
constexpr std::uint64_t most_levels = 600;
/// The interpreter addresses its registers with 16 bits.
constexpr std::uint64_t most_register_bytes = 60'000;
/// Enough for a small value, its address, and the start of a callee's registers.
constexpr std::uint64_t bytes_per_node = 56;

/// Upper bounds, which do not depend on how a back end shares its space out.
struct Need {
    std::uint64_t values = 0;  ///< What counts against the call depth: locals, and temporaries that are not small.
    std::uint64_t registers = 0;

    void add(Need other) { *this = {values + other.values, registers + other.registers}; }
    void cover(Need other) { *this = {std::max(values, other.values), std::max(registers, other.registers)}; }
};

Need need_of(const Expr& expression, bool is_copied) {
    const bool lies_elsewhere =
        (expression.is_place() || expression.is(ExprKind::zero) || expression.is(ExprKind::move)) && !is_copied;
    const std::uint64_t size = lies_elsewhere || expression.type->size <= 2 * sizeof(void*) ? 0 : expression.type->size;
    const bool is_list = expression.is(ExprKind::aggregate) && expression.type->is_array();
    const bool copies_operands = expression.is(ExprKind::new_task) || is_list || expression.is_builtin("push") ||
                                 expression.is_builtin("insert");
    Need operands;
    for (const Expr& operand : expression.operands)
        is_list ? operands.cover(need_of(operand, true)) : operands.add(need_of(operand, copies_operands));
    operands.add({size, size + bytes_per_node});
    if (is_list) operands.values += expression.operands.size() * expression.type->element->size;
    return operands;
}

Need need_of(const Block& statements) {
    Need locals;
    Need most;
    for (const Stmt& statement : statements) {
        if (statement.local != nullptr && !statement.local->is_in_frame())
            locals.add({stack_size_of(*statement.local), stack_size_of(*statement.local)});
        Need here = need_of(statement.bodies);
        Need expressions;
        for (const Expr& expression : statement.expressions) {
            if (!expression.known) expressions.add(need_of(expression, statement.is(StmtKind::return_from)));
        }
        here.cover(expressions);
        here.add(locals);
        most.cover(here);
    }
    return most;
}

bool calls_others(const Routine& routine) {
    bool calls = false;
    walk_expressions(routine.body, [&](const Expr& expression) {
        const bool is_call = expression.is(ExprKind::call) || expression.is(ExprKind::builtin);
        calls = calls || (is_call && (callee_effects(expression) & core::effect::calls) != 0);
    });
    return calls;
}

}  // namespace

void measure_stack(Routine& routine, Diagnostics& diagnostics) {
    const Need need = need_of(routine.body);
    const std::uint64_t levels = 1 + need.values / bytes_per_level;
    if (need.registers > most_register_bytes || levels > most_levels || routine.frame_size > max_type_size) {
        diagnostics
            .error(Code::too_large, routine.span, "the values that `{}` works on at once are too large", routine.name)
            .help("split long expressions and lists, and keep big data in a `T[]`, which is passed without copying");
    }
    if (std::max(routine.waits.size(), routine.defers.size()) >= UINT16_MAX) {
        diagnostics.error(Code::too_large, routine.span, "`{}` has more than {} waits or `defer`s", routine.name,
                          UINT16_MAX - 1);
    }
    // A routine that waits is resumed from the bottom of the stack, so it never lies on another of its kind.
    routine.levels = routine.can_wait() ? 1 : static_cast<std::uint32_t>(levels);
    routine.is_leaf = routine.frame_size == 0 && routine.levels == 1 && !calls_others(routine);
}

}  // namespace migoi::compiler::ir
