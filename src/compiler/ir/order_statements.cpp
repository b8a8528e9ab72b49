#include <algorithm>

#include "compiler/ir/order.hpp"

namespace migoi::compiler::ir {
namespace {

namespace effect = core::effect;

/// Beyond this, a chain of `else if`s is not turned into nested blocks.
constexpr std::size_t longest_nested_chain = 4;

/// A temporary must not keep a container shared, nor may a resume jump over a reference.
bool needs_scope(const Block& statements) {
    return std::ranges::any_of(statements, [](const Stmt& statement) {
        const Local* local = statement.local;
        return local != nullptr &&
               (local->type->is_managed || local->is_indirect() || local->type->is(TypeKind::instance));
    });
}

void replace_current(Expr& source, const Expr& replacement) {
    if (source.is(ExprKind::current)) {
        source = replacement;
    } else if (!source.operands.empty()) {
        replace_current(source.operands[0], replacement);
    }
}

bool is_compound_operator(const Expr& source) {
    return source.is(ExprKind::builtin) && is_operator(*source.builtin) && source.operands[0].is(ExprKind::current) &&
           (source.type->is_number() || source.type->is_between(TypeKind::vec2, TypeKind::vec3));
}

/// Whether the assignment is `text = text + …`, which need not copy the text. Writing out a described value can fault
/// half way.
bool only_appends(const Expr& target, const Expr& source) {
    if (!source.is(ExprKind::concat) || source.operands.size() < 2 || has_checks(target) ||
        !is_same(source.operands[0], target))
        return false;
    const auto is_described = [](const Expr& part) { return appender_for(part)->name == "$append_described"; };
    return std::ranges::none_of(source.operands, is_described) && !footprint_of(source).disturbs(footprint_of(target));
}

/// Whether it would show if the target of `+=` or the like were checked after its right side.
bool must_check_first(const Expr& target, const Footprint& right_side) {
    return has_checks(target) && (right_side.has(effect::faults | effect::prints | effect::writes) ||
                                  std::ranges::any_of(right_side.writes, &Local::is_captured));
}

/// Whether the code may keep a copy of an array or map, which then shares its elements with the original.
bool may_share_arrays(const Footprint& code) {
    return code.has(effect::writes) ||
           std::ranges::any_of(code.writes, [](const Local* local) { return holds_array(*local->type); });
}

bool outlasts_fault(const Expr& place) {
    const Expr& root = root_of(place);
    return !root.is(ExprKind::local) || root.local->is_captured;
}

void set_missing_lines(Block& statements, std::uint32_t line) {
    for (Stmt& statement : statements) {
        if (statement.line == 0) statement.line = line;
        set_missing_lines(statement.bodies, statement.line);
    }
}

}  // namespace

void fix_order(Program& program, Routine& routine, Ordering ordering) {
    routine.body = Orderer(program, routine, ordering).ordered(std::move(routine.body));
    set_missing_lines(routine.body, routine.line);
}

Block Orderer::ordered(Block statements) {
    return gather([&] {
        for (Stmt& statement : statements) order(std::move(statement));
    });
}

void Orderer::emit(Stmt statement) {
    if (statement.line == 0) statement.line = line_;
    out_->push_back(std::move(statement));
}

void Orderer::emit_scoped(Block statements) {
    if (needs_scope(statements)) return emit(block(std::move(statements)));
    for (Stmt& statement : statements) emit(std::move(statement));
}

void Orderer::order(Stmt statement) {
    const std::uint32_t outer_line = std::exchange(line_, statement.line != 0 ? statement.line : line_);
    Boxed<Comments> comments = std::exchange(statement.comments, {});
    const std::size_t first = out_->size();
    if (statement.is(StmtKind::if_else)) {
        order_if(std::move(statement));
    } else if (statement.is(StmtKind::loop)) {
        order_loop(std::move(statement));
    } else if (statement.is(StmtKind::switch_on) || statement.is(StmtKind::arm) || statement.is(StmtKind::block) ||
               statement.is(StmtKind::debug_only)) {
        if (statement.is(StmtKind::switch_on))
            statement.expressions[0] = ordered_test(std::move(statement.expressions[0]));
        statement.bodies = ordered(std::move(statement.bodies));
        emit(std::move(statement));
    } else {
        const bool interrupts = checks_interrupts_ && may_interrupt(footprint_of(statement));
        if (statement.is(StmtKind::let) && !statement.expressions.empty()) {
            order_let(std::move(statement));
        } else {
            const bool declares = statement.is(StmtKind::let);
            Block lowered = gather([&] { order_simple(std::move(statement)); });
            declares ? emit(std::move(lowered.front())) : emit_scoped(std::move(lowered));
        }
        if (interrupts) emit({.kind = StmtKind::leave_if_interrupted});
    }
    if (out_->size() > first) (*out_)[first].comments = std::move(comments);
    line_ = outer_line;
}

void Orderer::order_simple(Stmt statement) {
    switch (statement.kind) {
        case StmtKind::assign:
            return order_assign(std::move(statement.expressions[0]), std::move(statement.expressions[1]));
        case StmtKind::update: return order_update(std::move(statement));
        case StmtKind::append: return order_append(std::move(statement));
        case StmtKind::evaluate: return order_evaluate(std::move(statement.expressions[0]));
        case StmtKind::return_from: return order_return(std::move(statement));
        case StmtKind::wait:
            statement.expressions[0] = scoped_value(std::move(statement.expressions[0]), false);
            return emit(std::move(statement));
        default:
            for (Expr& expression : statement.expressions) expression = value(std::move(expression));
            emit(std::move(statement));
    }
}

void Orderer::order_return(Stmt exit) {
    for (Expr& result : exit.expressions) {
        if (result.is(ExprKind::conditional) && !is_plain_test(result)) {
            const auto returning = [&](std::size_t arm) {
                return statement(StmtKind::return_from, list(std::move(result.operands[arm])));
            };
            order(if_then(std::move(result.operands[0]), list(returning(1))));
            return order(returning(2));
        }
        result = value(std::move(result));
    }
    emit(std::move(exit));
}

void Orderer::order_let(Stmt statement) {
    Expr& source = statement.expressions[0];
    Block before = gather([&] { source = value(std::move(source)); });
    if (needs_scope(before)) {
        before.push_back(assign(read(statement.local), std::move(source)));
        emit(let(statement.local));
        return emit(block(std::move(before)));
    }
    emit_scoped(std::move(before));
    emit(std::move(statement));
}

void Orderer::order_assign(Expr target, Expr source) {
    if (is_bit(target)) {
        const Type* bits = target.operands[0].type;
        target.operands.push_back(std::move(source));
        return order_evaluate(build_.builtin("$set_bit", std::move(target.operands), bits));
    }
    if (!is_naive_ && only_appends(target, source))
        return order_append(statement(StmtKind::append, std::move(source.operands)));
    const Footprint later = footprint_of(source);
    order_place(target, later, Access::write);
    source = value(std::move(source));
    // C++ promises to evaluate the right side first, but g++ builds a struct or vector in its target.
    const bool may_be_built_there = !source.type->is_scalar() && !source.is_place();
    const bool adds_key = target.is(ExprKind::index) && target.operands[0].type->is(TypeKind::map);
    const bool must_precede_checks =
        later.changes_anything() || (may_be_built_there && (adds_key || later.has(effect::faults | effect::prints)));
    if (is_naive_ || needs_isolation(source, target) || (has_checks(target) && must_precede_checks))
        source = spill(std::move(source));
    emit(assign(std::move(target), std::move(source)));
}

void Orderer::order_update(Stmt update) {
    Expr& target = update.expressions[0];
    Expr& source = update.expressions[1];
    const Footprint later = footprint_of(source);
    const bool can_stay = is_compound_operator(source);
    const bool clashes = must_check_first(target, later);
    const bool is_disturbed =
        is_naive_ || later.disturbs(footprint_of(target)) || (has_checks(target) && may_share_arrays(later));
    const bool reaches_twice = is_disturbed || is_bit(target) || (clashes && root_of(target).is_entity_part());
    order_place(target, later, reaches_twice ? Access::twice : Access::write);
    if (!reaches_twice && has_checks(target) && (clashes || !can_stay)) target = bind(std::move(target), false);
    if (reaches_twice || !can_stay) {
        replace_current(source, target);
        return order_assign(std::move(target), std::move(source));
    }
    source.operands[1] = value(std::move(source.operands[1]));
    emit(std::move(update));
}

void Orderer::order_append(Stmt append) {
    std::vector<Expr>& operands = append.expressions;
    Footprint later;
    for (const Expr& part : std::span(operands).subspan(1)) later.add(part);
    if (is_naive_ || later.disturbs(footprint_of(operands[0]))) {
        order_place(operands[0], later, Access::twice);
        Expr target = operands[0];
        return order_assign(std::move(target),
                            make(ExprKind::concat, build_.type(TypeKind::string), std::move(operands)));
    }
    if (must_check_first(operands[0], later)) {
        // The string is read before the parts are worked out, so its checks come first.
        order_place(operands[0], later, Access::twice);
        emit(evaluate(build_.builtin("$length", list(operands[0]))));
    }
    if (operands.size() > 2 && outlasts_fault(operands[0])) {
        // Memory could run out between two parts.
        std::vector<Expr> parts(std::make_move_iterator(operands.begin() + 1), std::make_move_iterator(operands.end()));
        operands.resize(1);
        operands.push_back(make(ExprKind::concat, build_.type(TypeKind::string), std::move(parts)));
    }
    order_parts(std::span(operands).subspan(1));
    order_in_place(operands);
    emit(std::move(append));
}

void Orderer::order_evaluate(Expr expression) {
    Expr result = value(std::move(expression));
    const Footprint footprint = footprint_of(result);
    const bool is_kept_anyway = is_naive_ && (result.is(ExprKind::call) || result.is(ExprKind::builtin));
    if (is_kept_anyway || footprint.changes_anything() || footprint.has(effect::faults | effect::prints))
        emit(evaluate(std::move(result)));
}

/// Whether a condition needs no statements before it, and no check after it.
bool Orderer::is_plain_test(const Expr& test) {
    const std::size_t locals = routine_.locals.size();
    const bool is_plain = gather([&] { ordered_test(test); }).empty();
    routine_.locals.resize(locals);
    return is_plain;
}

bool Orderer::may_interrupt(const Footprint& footprint) const {
    return footprint.has(effect::interrupts) || (is_naive_ && footprint.has(effect::calls));
}

Expr Orderer::ordered_test(Expr test) {
    const bool interrupts = checks_interrupts_ && may_interrupt(footprint_of(test));
    return scoped_value(std::move(test), interrupts);
}

/// For a value whose temporaries must be gone before it is used.
Expr Orderer::scoped_value(Expr test, bool interrupts) {
    Block before = gather([&] { test = value(std::move(test)); });
    const bool parts_test_from_jump = is_naive_ && test.type->is(TypeKind::boolean);
    if (!parts_test_from_jump && !interrupts && !needs_scope(before)) {
        emit_scoped(std::move(before));
        return test;
    }
    Local* result = routine_.add_local("outcome", test.type, Local::Kind::temporary);
    emit(let(result));
    before.push_back(assign(read(result), std::move(test)));
    emit_scoped(std::move(before));
    if (interrupts) emit({.kind = StmtKind::leave_if_interrupted});
    return read(result);
}

void Orderer::order_if(Stmt chain) {
    Block& arms = chain.bodies;
    const auto needs_statements = [&](const Stmt& arm) {
        return !arm.expressions.empty() && !is_plain_test(arm.expressions[0]);
    };
    const auto awkward = std::find_if(arms.begin() + 1, arms.end(), needs_statements);
    if (awkward != arms.end() && arms.size() > longest_nested_chain) return order_long_if(std::move(chain));
    if (awkward != arms.end()) {
        Stmt rest{.kind = StmtKind::if_else,
                  .line = awkward->line,
                  .bodies = {std::make_move_iterator(awkward), std::make_move_iterator(arms.end())}};
        arms.erase(awkward, arms.end());
        arms.push_back({.kind = StmtKind::arm, .line = rest.line});
        arms.back().bodies.push_back(std::move(rest));
    }
    for (Stmt& arm : arms) {
        if (!arm.expressions.empty()) arm.expressions[0] = ordered_test(std::move(arm.expressions[0]));
        arm.bodies = ordered(std::move(arm.bodies));
    }
    emit(std::move(chain));
}

void Orderer::order_long_if(Stmt chain) {
    const Label label = routine_.add_label("$choice");
    for (Stmt& arm : chain.bodies) {
        const std::uint32_t line = arm.line;
        Block body = list(block(std::move(arm.bodies)), jump(StmtKind::break_out, label));
        arm =
            arm.expressions.empty() ? std::move(body.front()) : if_then(std::move(arm.expressions[0]), std::move(body));
        arm.line = line;
    }
    emit(block(ordered(std::move(chain.bodies)), label));
}

void Orderer::order_loop(Stmt loop) {
    Block& body = loop.bodies[0].bodies;
    // A test in the body costs one more turn of the budget, so where it stands is no optimisation.
    const bool was_naive = std::exchange(is_naive_, false);
    if (!loop.expressions.empty() && !is_plain_test(loop.expressions[0])) {
        body.insert(body.begin(), if_then(build_.negation(std::move(loop.expressions[0])),
                                          list(jump(StmtKind::break_out, loop.label))));
        loop.expressions.clear();
    }
    for (Expr& condition : loop.expressions) condition = value(std::move(condition));
    is_naive_ = was_naive;
    for (Stmt& part : loop.bodies) part.bodies = ordered(std::move(part.bodies));
    emit(std::move(loop));
}

}  // namespace migoi::compiler::ir
