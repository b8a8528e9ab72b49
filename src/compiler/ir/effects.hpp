// What running a piece of code may read and change.
#pragma once
#include "compiler/ir/graph.hpp"
#include "compiler/ir/places.hpp"

namespace migoi::compiler::ir {

/// Locals are listed apart from the world, because no call reaches them unless they are passed.
struct Footprint {
    core::Effects effects = core::effect::pure;
    // One expression may name very many, so these are sorted by address. No result may depend on that order.
    std::vector<const Local*> reads;
    std::vector<const Local*> writes;
    /// Goes by what replaceable callees do now. The checker does, since it sees an add-on together with its bases.
    bool trusts_callees = false;

    void add(const Footprint& other);
    void add(const Expr& expression);
    void add(const Stmt& statement);

    [[nodiscard]] bool has(core::Effects mask) const { return (effects & mask) != 0; }
    [[nodiscard]] bool changes_anything() const { return has(core::effect::writes) || !writes.empty(); }
    [[nodiscard]] bool mentions(const Local* local) const;
    /// Whether this changes something that `other` depends on.
    [[nodiscard]] bool disturbs(const Footprint& other) const;
    /// Whether it matters which of the two runs first.
    [[nodiscard]] bool conflicts_with(const Footprint& other) const;

private:
    void add_write(const Expr& place);
};

template <class Node>
Footprint footprint_of(const Node& node) {
    Footprint footprint;
    footprint.add(node);
    return footprint;
}

/// Whether the callee changes its operand `index` in place.
bool is_inout(const Expr& call, std::size_t index);

/// Calls `visit` for each place that the code may change.
template <class Node, class Visit>
void walk_changes(Node& node, const Visit& visit) {
    const auto on_statement = [&](auto& statement) {
        if (is_store(statement) || (statement.is(StmtKind::bind) && !statement.local->is_read_only))
            visit(statement.expressions[0]);
    };
    walk(node, on_statement, [&](auto& expression) {
        for (std::size_t i = 0; i < expression.operands.size(); ++i) {
            if (is_inout(expression, i)) visit(expression.operands[i]);
        }
    });
}

/// Whether a value of the type may have a `T[]` or a map in it.
bool holds_array(const Type& type);

/// Whether anything that runs during a call may reach the world's arrays, other than through the arguments.
bool may_see_arrays(const Expr& call);

/// The effects of the callee alone.
core::Effects callee_effects(const Expr& call);

/// Sets `Routine::summary`, from code that has not been lowered. The rest below go by that alone.
void summarise(Routine& routine);

/// For each routine, those that may run while it does: its callees, their overriders and its `defer`s.
/// Only the routines that `roots` reach have their edges.
std::vector<Edge> call_edges(const Program& program, const std::vector<std::uint32_t>& roots);

/// Sets `Routine::effects`, and gives the routines in which it had another value.
std::vector<const Routine*> infer_effects(Program& program);
/// The same for `roots` and the routines that they reach. If none of those has changed, no other would.
std::vector<const Routine*> infer_effects(Program& program, const std::vector<std::uint32_t>& roots);

/// The same for `Routine::needs_me`. A routine without an instance needs `me` if it, or one that it uses, reads that.
std::vector<const Routine*> infer_need_of_me(Program& program);
/// True only if that would change nothing, when no routines but `edited` have other summaries than they had then.
bool keeps_need_of_me(std::span<Routine* const> edited);

}  // namespace migoi::compiler::ir
