// A small counted loop gets a twin without checks on `xs[i]`, which runs if one test beforehand shows that none can
// fail. If that test fails, the loop itself runs, so a fault comes where it always would.
#include <algorithm>

#include "compiler/ir/build.hpp"
#include "compiler/ir/effects.hpp"
#include "compiler/ir/order.hpp"

namespace migoi::compiler::ir {
namespace {

constexpr std::size_t most_twinned_nodes = 100;

/// A variable, or a field of one, that is reached without a check.
bool is_steady(const Expr& place) {
    if (place.is(ExprKind::field)) return place.operands[0].is(ExprKind::self) || is_steady(place.operands[0]);
    return place.is(ExprKind::local) || place.is(ExprKind::global);
}

bool is_same_place(const Expr& left, const Expr& right) {
    return left.kind == right.kind && left.local == right.local && left.global == right.global &&
           left.field == right.field && (left.operands.empty() || is_same_place(left.operands[0], right.operands[0]));
}

/// Whether the body leaves every array's length and sharing as they are, and is worth repeating.
bool is_simple(const Block& body) {
    std::size_t nodes = 0;
    bool simple = true;
    const auto on_statement = [&](const Stmt& statement) {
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
        simple = simple && ++nodes <= most_twinned_nodes && is_harmless && !value.is(ExprKind::new_task) &&
                 (value.is_place() || !value.type->is_managed);
    });
    return simple;
}

class Twin {
public:
    Twin(const Builder& build, Routine& routine, const Stmt& loop)
        : build_(build), loop_(loop), counter_(loop.expressions[0].operands[0]), end_(loop.expressions[0].operands[1]) {
        loop_.label = routine.add_label(routine.labels[loop.label]);
        walk_statements(loop_.bodies, [&](Stmt& statement) {
            if (statement.label == loop.label) statement.label = loop_.label;
            const bool stores = statement.is(StmtKind::assign) || statement.is(StmtKind::update) ||
                                (statement.is(StmtKind::bind) && !statement.local->is_read_only);
            if (stores) uncheck_target(statement.expressions[0]);
            statement.comments = {};
        });
        walk_expressions(loop_.bodies, [&](Expr& value) { uncheck(value, false); });
    }

    [[nodiscard]] bool is_worthwhile() const { return !arrays_.empty(); }

    Stmt arm() {
        std::optional<Expr> test;
        const auto require = [&](Expr more) {
            test = test ? make(ExprKind::both, build_.type(TypeKind::boolean), list(std::move(*test), std::move(more)))
                        : std::move(more);
        };
        for (const auto& [array, is_written] : arrays_)
            require(build_.builtin(is_written ? "$can_edit" : "$can_read", list(array, counter_, end_), array.type));
        if (takes_every_turn()) {
            require(build_.builtin("$prepay", list(counter_, end_)));
            loop_.flag = false;
        }
        const std::uint32_t line = loop_.line;
        return {.kind = StmtKind::arm,
                .line = line,
                .expressions = list(std::move(*test)),
                .bodies = list(std::move(loop_))};
    }

private:
    void uncheck_target(Expr& place) {
        if (!place.is(ExprKind::field) && !place.is(ExprKind::index)) return;
        uncheck(place, true);
        uncheck_target(place.operands[0]);
    }

    void uncheck(Expr& element, bool is_written) {
        if (!element.is(ExprKind::index) || element.flag || element.operands[1].local != counter_.local) return;
        const Expr& array = element.operands[0];
        if (!array.type->is(TypeKind::array) || !is_steady(array)) return;
        element.flag = true;
        const auto known =
            std::ranges::find_if(arrays_, [&](const auto& other) { return is_same_place(other.first, array); });
        if (known == arrays_.end()) arrays_.emplace_back(array, is_written);
    }

    [[nodiscard]] bool takes_every_turn() const {
        bool leaves = footprint_of(loop_.bodies[0]).has(core::effect::faults);
        walk_statements(loop_.bodies, [&](const Stmt& statement) {
            leaves = leaves ||
                     (is_jump(statement) && !(statement.is(StmtKind::continue_loop) && statement.label == loop_.label));
        });
        return !leaves;
    }

    const Builder& build_;
    Stmt loop_;
    Expr counter_;
    Expr end_;
    std::vector<std::pair<Expr, bool>> arrays_;  ///< With whether it is written. Those that are come first.
};

bool counts_in_ints(const Stmt& loop) {
    const Block& step = loop.bodies[1].bodies;
    return !loop.expressions.empty() && step.size() == 1 && step[0].flag &&
           step[0].expressions[0].type->is(TypeKind::int32);
}

void hoist_in(Block& statements, const Builder& build, Routine& routine) {
    for (Stmt& statement : statements) {
        if (!statement.is(StmtKind::loop) || !counts_in_ints(statement) || !is_simple(statement.bodies[0].bodies)) {
            hoist_in(statement.bodies, build, routine);
        } else if (Twin twin(build, routine, statement); twin.is_worthwhile()) {
            const std::uint32_t line = statement.line;
            Stmt checked{.kind = StmtKind::arm, .line = line, .bodies = list(std::move(statement))};
            statement = {
                .kind = StmtKind::if_else, .flag = true, .line = line, .bodies = list(twin.arm(), std::move(checked))};
        }
    }
}

}  // namespace

void hoist_checks(Program& program, Routine& routine) { hoist_in(routine.body, Builder(program.types), routine); }

}  // namespace migoi::compiler::ir
