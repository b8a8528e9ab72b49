// A variable that never changes, and is a copy of something else that never does, only refers to that. This spares
// `for (var item in items)` a copy in each turn.
#include <algorithm>
#include <unordered_set>

#include "compiler/ir/effects.hpp"
#include "compiler/ir/passes.hpp"

namespace migoi::compiler::ir {
namespace {

/// Up to this size plain data is cheaper to copy than to reach through an address.
constexpr std::uint32_t largest_copied_size = 64;
/// Addresses take registers that `measure_stack` has not counted, and these few fit its margin.
constexpr std::size_t most_borrows = 32;
constexpr int deepest_borrow = 4;

bool is_dear_copy(const Stmt& statement) {
    if (!statement.is(StmtKind::let) || statement.expressions.empty() || !statement.expressions[0].is_place())
        return false;
    const Local& local = *statement.local;
    return (local.type->is_managed || local.type->size > largest_copied_size) && !local.is_in_frame() &&
           !local.is_jumped_over && !local.is_indirect();
}

class Borrower {
public:
    explicit Borrower(const Routine& routine) : frees_frame_(!routine.can_wait()) {
        walk_changes(routine.body, [&](const Expr& place) { changed_.insert(root_of(place).local); });
        walk_expressions(routine.body, [&](const Expr& value) {
            if (value.is(ExprKind::move)) moved_.insert(value.operands[0].local);
        });
    }

    void try_to_borrow(Stmt& copy) {
        if (borrowers_.size() == most_borrows || changed_.contains(copy.local) ||
            !is_constant(copy.expressions[0], deepest_borrow))
            return;
        copy.kind = StmtKind::bind;
        copy.local->kind = Local::Kind::reference;
        copy.local->is_read_only = true;
        borrowers_.insert(copy.local);
    }

    void copy_instead_of_moving(Block& body) const {
        walk_expressions(body, [&](Expr& value) {
            if (value.is(ExprKind::move) && borrowers_.contains(value.operands[0].local)) value.kind = ExprKind::copy;
        });
    }

private:
    [[nodiscard]] bool is_constant(const Expr& place, int depth) const {
        if (place.is(ExprKind::global)) return place.global->is_const;
        if (place.is(ExprKind::local)) return is_constant(*place.local);
        const bool is_part =
            (place.is(ExprKind::field) && !place.operands[0].type->is(TypeKind::instance)) ||
            (place.is(ExprKind::index) && (place.operands[1].known || place.operands[1].local != nullptr));
        return is_part && depth > 0 && is_constant(place.operands[0], depth - 1);
    }

    [[nodiscard]] bool is_constant(const Local& local) const {
        if (local.kind == Local::Kind::reference) return borrowers_.contains(&local);
        if (local.is_in_frame() && frees_frame_) return false;
        return local.kind != Local::Kind::inout && !local.is_captured && !changed_.contains(&local) &&
               !moved_.contains(&local);
    }

    bool frees_frame_;  ///< A function does, before it hands over its result.
    std::unordered_set<const Local*> changed_;
    std::unordered_set<const Local*> moved_;
    std::unordered_set<const Local*> borrowers_;
};

}  // namespace

void borrow_constants(Routine& routine) {
    std::vector<Stmt*> copies;
    walk_statements(routine.body, [&](Stmt& statement) {
        if (is_dear_copy(statement)) copies.push_back(&statement);
    });
    if (copies.empty()) return;
    Borrower borrower(routine);
    for (Stmt* copy : copies) borrower.try_to_borrow(*copy);
    borrower.copy_instead_of_moving(routine.body);
}

}  // namespace migoi::compiler::ir
