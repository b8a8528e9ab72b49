// A small counted loop gets a twin without checks on `xs[i]` and the loop budget, which runs if one test beforehand
// shows that none can fail. If that test fails, the loop itself runs, so a fault comes where it always would.
#include <algorithm>

#include "compiler/ir/counting.hpp"
#include "compiler/ir/effects.hpp"
#include "compiler/ir/passes.hpp"

namespace migoi::compiler::ir {
namespace {

constexpr std::size_t most_twinned_nodes = 100;
/// Beside the work of a larger body, the budget alone costs too little to repeat that for.
constexpr std::size_t most_nodes_for_budget_alone = 24;
/// The C++ compiler unrolls a loop to such a constant.
constexpr std::int64_t highest_short_bound = 16;
constexpr std::size_t most_ranges = 8;

/// The size of a body that leaves every array's length and sharing as they are. Any other counts as too large.
std::size_t weight_of(const Block& body) {
    std::size_t nodes = 0;
    bool simple = true;
    const auto on_statement = [&](const Stmt& statement) {
        if (statement.is(StmtKind::bind) && statement.local->is_read_only) return;
        const bool stores_owner = !statement.expressions.empty() && statement.expressions.back().type->is_managed;
        const bool declares_owner = statement.local != nullptr && (statement.local->type->is_managed ||
                                                                   statement.local->type->size > large_value_size);
        const bool is_plain = statement.kind <= StmtKind::continue_loop && !statement.is(StmtKind::loop) &&
                              !statement.is(StmtKind::append) && statement.label == 0;
        simple = simple && !stores_owner && !declares_owner && (is_plain || is_jump(statement));
    };
    walk(body, on_statement, [&](const Expr& value) {
        const bool is_call = value.is(ExprKind::call) || value.is(ExprKind::builtin);
        const bool takes_owner =
            std::ranges::any_of(value.operands, [](const Expr& operand) { return operand.type->is_managed; });
        const bool is_harmless = !is_call || ((callee_effects(value) & core::effect::calls) == 0 &&
                                              (!takes_owner || value.is_builtin("$array_length")));
        simple =
            simple && is_harmless && !value.is(ExprKind::new_task) && (value.is_place() || !value.type->is_managed);
        ++nodes;
    });
    return simple ? nodes : SIZE_MAX;
}

bool is_checked_element(const Expr& element) {
    if (!element.is(ExprKind::index) || element.flag) return false;
    const Expr& array = element.operands[0];
    const bool is_of_matrix = array.is(ExprKind::field) && array.operands[0].type->is(TypeKind::mat4);
    return array.type->is(TypeKind::array) || (array.type->is(TypeKind::fixed_array) && !is_of_matrix);
}

class Twin {
public:
    Twin(const Builder& build, const Stmt& loop, const Invariants& invariants, Count count)
        : build_(build), invariants_(invariants), count_(std::move(count)), loop_(loop) {
        walk_changes(loop_.bodies[0], [&](Expr& place) { uncheck(place, true); });
        walk_expressions(loop_.bodies[0], [&](Expr& value) { uncheck(value, false); });
        walk_statements(loop_.bodies, [](Stmt& statement) { statement.comments = {}; });
        step_of(loop_)->flag = true;
        if (loop_.flag && takes_every_turn()) loop_.flag = false;
        is_prepaid_ = loop_.flag != loop.flag;
    }

    [[nodiscard]] bool is_worthwhile(std::size_t weight) const {
        if (std::ranges::any_of(ranges_, &Range::moves)) return true;
        const bool is_short = count_.to.known && known_integer(count_.to) <= highest_short_bound;
        return is_prepaid_ && weight <= most_nodes_for_budget_alone && !is_short;
    }

    Stmt arm(Routine& routine) {
        const Label old_label = loop_.label;
        const Label label = routine.add_label(routine.labels[old_label]);
        walk_statements(loop_, [&](Stmt& statement) {
            if (statement.label == old_label) statement.label = label;
        });
        const std::uint32_t line = loop_.line;
        return {.kind = StmtKind::arm, .line = line, .expressions = list(test()), .bodies = list(std::move(loop_))};
    }

private:
    /// The elements that one index reaches in all turns.
    struct Range {
        Expr array;
        Expr index;
        bool moves;  ///< With the counter. Otherwise it is one element.
        bool is_written;
    };

    /// Whether the index is the counter, give or take what is invariant.
    [[nodiscard]] bool follows_counter(const Expr& index) const {
        if (index.local == count_.counter.local) return true;
        const auto follows_in = [&](std::size_t side) {
            return follows_counter(index.operands[side]) && invariants_.is_invariant(index.operands[1 - side]);
        };
        if (index.is_builtin("+")) return index.operands.size() == 2 && (follows_in(0) || follows_in(1));
        return index.is_builtin("-") && index.operands.size() == 2 && follows_in(0);
    }

    /// Containers come before their elements, so the test of each rests on those before it.
    void uncheck(Expr& place, bool is_written) {
        if (!place.is(ExprKind::field) && !place.is(ExprKind::index)) return;
        uncheck(place.operands[0], is_written);
        if (!is_checked_element(place) || !invariants_.is_steady(place.operands[0])) return;
        const Expr& array = place.operands[0];
        Expr& index = place.operands[1];
        const bool moves = follows_counter(index);
        const bool is_known = std::ranges::any_of(
            ranges_, [&](const Range& range) { return is_same(range.array, array) && is_same(range.index, index); });
        if (!is_known && ((!moves && !invariants_.is_invariant(index)) || ranges_.size() == most_ranges)) return;
        if (!is_known) ranges_.push_back({array, index, moves, is_written && array.type->is(TypeKind::array)});
        place.flag = true;
        // With a counter that is not negative, a sum that wraps is negative, and so fails the test of the range.
        if (moves && std::ranges::count(index.operands, count_.counter.local, &Expr::local) != 0)
            index.flag = has_exact_sums_ = true;
    }

    [[nodiscard]] bool takes_every_turn() const {
        bool leaves = footprint_of(loop_.bodies[0]).has(core::effect::faults);
        const bool has_step = !loop_.bodies[1].bodies.empty();
        walk_statements(loop_.bodies, [&](const Stmt& statement) {
            const bool goes_to_step =
                has_step && statement.is(StmtKind::continue_loop) && statement.label == loop_.label;
            leaves = leaves || (is_jump(statement) && !goes_to_step);
        });
        return !leaves;
    }

    [[nodiscard]] Expr with_counter(Expr index, const Expr& value) const {
        if (index.local == count_.counter.local) return value;
        for (Expr& operand : index.operands) operand = with_counter(std::move(operand), value);
        return index;
    }

    [[nodiscard]] Expr test_of(const Range& range) const {
        Expr end = range.moves ? with_counter(range.index, count_.to)
                               : build_.overload("+", range.index.type, list(range.index, build_.integer(1)));
        return build_.builtin(range.is_written ? "$can_edit" : "$can_read",
                              list(range.array, with_counter(range.index, count_.from), std::move(end)),
                              range.array.type);
    }

    [[nodiscard]] Expr test() const {
        const auto& [counter, from, to, stride, may_wrap] = count_;
        std::vector<Expr> terms;
        if (may_wrap) terms.push_back(build_.builtin("$can_count", list(from, to, stride)));
        if (has_exact_sums_) terms.push_back(build_.overload(">=", counter.type, list(from, build_.integer(0))));
        for (const Range& range : ranges_) terms.push_back(test_of(range));
        if (is_prepaid_ && stride.known == 1) terms.push_back(build_.builtin("$prepay", list(from, to)));
        if (is_prepaid_ && stride.known != 1) {
            Expr turns = build_.builtin("$count_turns", list(from, to, stride));
            terms.push_back(build_.builtin("$prepay", list(build_.integer(0), std::move(turns))));
        }
        Expr all = std::move(terms.front());
        for (Expr& term : std::span(terms).subspan(1))
            all = make(ExprKind::both, build_.type(TypeKind::boolean), list(std::move(all), std::move(term)));
        return all;
    }

    const Builder& build_;
    const Invariants& invariants_;
    Count count_;
    Stmt loop_;
    std::vector<Range> ranges_;  ///< Those that are written come first.
    bool has_exact_sums_ = false;
    bool is_prepaid_ = false;
};

std::optional<Stmt> twin_of(const Stmt& loop, const Builder& build, Routine& routine) {
    const Stmt* step = step_of(loop);
    if (step == nullptr || !step->is(StmtKind::update)) return std::nullopt;
    const std::size_t weight = weight_of(loop.bodies[0].bodies);
    if (weight > most_twinned_nodes) return std::nullopt;
    const Invariants invariants(loop);
    std::optional<Count> count = count_of(loop, invariants, build);
    if (!count) return std::nullopt;
    Twin twin(build, loop, invariants, std::move(*count));
    return twin.is_worthwhile(weight) ? std::optional(twin.arm(routine)) : std::nullopt;
}

void hoist_in(Block& statements, const Builder& build, Routine& routine) {
    for (Stmt& statement : statements) {
        std::optional<Stmt> twin = statement.is(StmtKind::loop) ? twin_of(statement, build, routine) : std::nullopt;
        if (!twin) {
            hoist_in(statement.bodies, build, routine);
            continue;
        }
        const std::uint32_t line = statement.line;
        Boxed<Comments> comments = std::exchange(statement.comments, {});
        twin->bodies[0].comments = {};
        Stmt checked{.kind = StmtKind::arm, .line = line, .bodies = list(std::move(statement))};
        statement = {.kind = StmtKind::if_else,
                     .flag = true,
                     .line = line,
                     .bodies = list(std::move(*twin), std::move(checked)),
                     .comments = std::move(comments)};
    }
}

}  // namespace

void hoist_checks(Program& program, Routine& routine) { hoist_in(routine.body, Builder(program.types), routine); }

}  // namespace migoi::compiler::ir
