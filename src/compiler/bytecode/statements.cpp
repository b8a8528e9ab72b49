#include <algorithm>
#include <map>

#include "compiler/bytecode/routine_coder.hpp"

namespace migoi::compiler {
namespace {

using ir::StmtKind;

/// Whether the statement is `counter += 1`.
bool counts_up(const ir::Stmt& step, const ir::Expr& counter) {
    if (!step.is(StmtKind::update) || counter.local == nullptr || step.expressions[0].local != counter.local)
        return false;
    return instruction_for(step.expressions[1].builtin) == Op::add_i32 && step.expressions[1].operands[1].known == 1;
}

}  // namespace

void RoutineCoder::block(const ir::Block& statements) {
    const Scope scope(*this);
    const std::size_t owners = owners_.size();
    const std::size_t opened = probes_ != nullptr ? probes_->open_scope() : 0;
    for (auto next = statements.begin(); next != statements.end(); ++next) {
        if (probes_ != nullptr) probes_->before({next, statements.end()});
        statement(*next);
        if (probes_ != nullptr && (next->is(StmtKind::let) || next->is(StmtKind::bind)))
            probes_->declare(*next->local, locals_[next->local]);
    }
    if (probes_ != nullptr) probes_->close_scope(opened);
    if (!statements.empty() && ir::is_jump(statements.back())) disown_from(owners);
}

void RoutineCoder::statement(const Stmt& statement) {
    out_.line = statement.line;
    Target& target = body_.targets[statement.label];
    const std::span<const Expr> operands = statement.expressions;
    switch (statement.kind) {
        case StmtKind::let:
        case StmtKind::bind: return let(statement);
        case StmtKind::assign: return store(operands[0], operands[1]);
        case StmtKind::update: return update(statement);
        case StmtKind::append: {
            const Scope scope(*this);
            const auto added = parts(operands.subspan(1));
            return append(address(operands[0], Access::write), operands.subspan(1), added);
        }
        case StmtKind::evaluate: {
            const Scope scope(*this);
            address(operands[0]);
            return;
        }
        case StmtKind::debug_only:
            if (out_.config() != detail::Config::final) block(statement.bodies);
            return;
        case StmtKind::if_else: return if_else(statement);
        case StmtKind::block:
        case StmtKind::switch_on:
        case StmtKind::loop:
            target.owners = owners_.size();
            statement.is(StmtKind::block) ? block(statement.bodies)
                                          : (statement.is(StmtKind::loop) ? loop(statement) : switch_on(statement));
            return out_.land(target.breaks);
        case StmtKind::break_out:
        case StmtKind::continue_loop:
            drop_from(target.owners);
            return (statement.is(StmtKind::break_out) ? target.breaks : target.continues)
                .push_back(out_.emit(Op::jump));
        case StmtKind::return_from:
            if (const Scope scope(*this); body_.result) return inline_return(statement, *body_.result);
            return return_value(operands.empty() ? nullptr : operands.data());
        case StmtKind::finish: return finish(statement.flag ? detail::Flow::escaped : detail::Flow::done);
        case StmtKind::wait: return wait(statement);
        default: return frame_statement(statement);
    }
}

void RoutineCoder::frame_statement(const Stmt& statement) {
    const Scope scope(*this);
    if (statement.is(StmtKind::defer) || statement.is(StmtKind::run_defers)) {
        out_.emit(statement.is(StmtKind::defer) ? Op::set_defer : Op::run_defers, own_frame_, 0, 0, statement.number);
    } else if (statement.is(StmtKind::release)) {
        drop(local(*statement.local), statement.local->type);
    } else if (statement.is(StmtKind::open_frame)) {
        const bool is_nested = routine_.outer != nullptr;
        out_.emit(Op::open_frame, own_frame_, self(), is_nested ? frame_of(routine_.outer) : Register{0},
                  routine_.index, (routine_.has_self ? core::has_self : 0U) | (is_nested ? core::has_outer_frame : 0U));
    } else if (statement.is(StmtKind::close_frame)) {
        out_.emit(Op::close_frame);
    } else if (owners_.empty()) {
        out_.emit(Op::leave_if_interrupted);
    } else {
        const Jumps goes_on{out_.emit(Op::jump_unless_interrupted)};
        finish(detail::Flow::interrupted);
        out_.land(goes_on);
    }
}

void RoutineCoder::let(const Stmt& statement) {
    ir::Local* variable = statement.local;
    const Expr nothing = ir::zero(variable->type);
    const Expr& value = statement.expressions.empty() ? nothing : statement.expressions[0];
    if (variable->is_in_frame()) return store(ir::read(variable), value);
    if (statement.is(StmtKind::let)) {
        const Register home = temporary(value);
        locals_[variable] = address_of(home);
        return;
    }
    // The registers that the address is computed in stay taken for as long as the name is in scope.
    const Address target = address(value, variable->is_read_only ? Access::read : Access::write);
    locals_[variable] = target;
}

void RoutineCoder::update(const Stmt& statement) {
    const Scope scope(*this);
    const Expr& value = statement.expressions[1];
    const Expr& right = value.operands[1];
    const auto op = instruction_for(value.builtin);
    const bool adds = op == Op::add_i32 || op == Op::add_u32;
    const Address target = current_ = address(statement.expressions[0], Access::write);
    if (right.known && !target.is_register() && (adds || op == Op::sub_i32 || op == Op::sub_u32)) {
        out_.emit(Op::add_constant_to_memory, 0, target, adds ? *right.known : 0 - *right.known);
    } else if (adds && !target.is_register()) {
        out_.emit(Op::add_to_memory, operand(right), target);
    } else if (target.is_register()) {
        into(value, static_cast<Register>(target.offset));
    } else {
        out_.store(target, temporary(value), value.type->size);
    }
}

void RoutineCoder::if_else(const Stmt& chain) {
    // An instruction costs the same with its check as without.
    if (chain.flag) return block(chain.bodies.back().bodies);
    Jumps done;
    std::uint32_t tested = chain.line;
    for (const Stmt& arm : chain.bodies) {
        out_.line = arm.line;
        if (probes_ != nullptr) probes_->begin_arm(tested);
        if (probes_ != nullptr && !arm.expressions.empty()) probes_->reach_line(tested = arm.line);
        const bool only_jumps = probes_ == nullptr && arm.bodies.size() == 1 &&
                                (arm.bodies[0].is(StmtKind::break_out) || arm.bodies[0].is(StmtKind::continue_loop));
        if (Target& target = body_.targets[only_jumps ? arm.bodies[0].label : 0];
            only_jumps && !arm.expressions.empty() && target.owners == owners_.size()) {
            branch(arm.expressions[0], true, arm.bodies[0].is(StmtKind::break_out) ? target.breaks : target.continues);
            continue;
        }
        Jumps next;
        if (!arm.expressions.empty()) branch(arm.expressions[0], false, next);
        block(arm.bodies);
        if (&arm != &chain.bodies.back() && (arm.bodies.empty() || !ir::is_jump(arm.bodies.back())))
            done.push_back(out_.emit(Op::jump));
        out_.land(next);
    }
    out_.land(done);
}

void RoutineCoder::switch_on(const Stmt& choice) {
    std::map<std::int64_t, std::size_t> arm_of;
    std::size_t otherwise = choice.bodies.size();
    for (std::size_t arm = 0; arm < choice.bodies.size(); ++arm) {
        if (choice.bodies[arm].expressions.empty()) otherwise = arm;
        for (const Expr& match : choice.bodies[arm].expressions) arm_of[ir::known_integer(match)] = arm;
    }
    const Scope scope(*this);
    const Register subject = operand(choice.expressions[0]);
    std::vector<Jumps> entries(choice.bodies.size() + 1);
    const std::int64_t lowest = arm_of.empty() ? 0 : arm_of.begin()->first;
    const std::size_t range = arm_of.empty() ? 0 : static_cast<std::size_t>(arm_of.rbegin()->first - lowest) + 1;
    constexpr std::size_t fewest_for_table = 4;
    if (arm_of.size() >= fewest_for_table && range <= fewest_for_table * arm_of.size()) {
        out_.emit(Op::jump_table, subject, 0, 0, static_cast<std::uint64_t>(lowest), range);
        for (std::size_t i = 0; i < range; ++i) {
            const auto found = arm_of.find(lowest + static_cast<std::int64_t>(i));
            entries[found != arm_of.end() ? found->second : otherwise].push_back(out_.emit(Op::jump));
        }
    } else {
        for (const auto& [match, arm] : arm_of)
            entries[arm].push_back(
                out_.emit(Op::jump_eq_constant, subject, 0, 0, 0, static_cast<std::uint64_t>(match)));
    }
    entries[otherwise].push_back(out_.emit(Op::jump));
    for (std::size_t arm = 0; arm < choice.bodies.size(); ++arm) {
        out_.land(entries[arm]);
        if (probes_ != nullptr) probes_->begin_arm(choice.line);
        block(choice.bodies[arm].bodies);
        if (arm + 1 < choice.bodies.size()) entries.back().push_back(out_.emit(Op::jump));
    }
    out_.land(entries.back());
}

/// The condition is tested before the loop and again at its end, so that a turn takes one jump.
void RoutineCoder::loop(const Stmt& loop) {
    const Scope scope(*this);
    const auto outer_constants = constants_;
    hoist_constants(loop);
    Target& target = body_.targets[loop.label];
    if (!loop.expressions.empty()) branch(loop.expressions[0], false, target.breaks);
    // A profiler counts an inlined call at its first word, so no turn of the callee's loop may come back to that.
    if (!code_.inlined.empty() && std::prev(code_.inlined.end())->from == out_.here()) out_.land({out_.emit(Op::jump)});
    const std::uint32_t top = out_.here();
    if (loop.flag) out_.emit(Op::tick);
    if (probes_ != nullptr) probes_->begin_turn(loop);
    block(loop.bodies[0].bodies);
    out_.land(target.continues);
    if (probes_ != nullptr) probes_->end_turn(loop);
    for (const std::uint32_t jump : loop_back(loop)) out_.aim(jump, top);
    constants_ = outer_constants;
}

Jumps RoutineCoder::loop_back(const Stmt& loop) {
    const Scope scope(*this);
    const ir::Block& step = loop.bodies[1].bodies;
    const Expr* test = loop.expressions.empty() ? nullptr : loop.expressions.data();
    const Op op =
        test != nullptr && loop.flag && !test->known ? instruction_for(test->builtin).value_or(Op::data) : Op::data;
    if (op == Op::lt_i32 && step.size() == 1 && counts_up(step[0], test->operands[0]) && resident(test->operands[0])) {
        const Expr& end = test->operands[1];
        out_.line = loop.line;
        if (end.known) return {out_.emit(Op::count_up_constant, operand(test->operands[0]), 0, 0, 0, *end.known)};
        if (resident(end)) return {out_.emit(Op::count_up, operand(test->operands[0]), operand(end))};
    }
    block(step);
    out_.line = loop.line;
    if (test == nullptr) return {out_.emit(loop.flag ? Op::loop : Op::jump)};
    if (op >= Op::lt_i32 && op <= Op::ge_i32) {
        Register left = operand(test->operands[0]);
        Register right = operand(test->operands[1]);
        if (op >= Op::gt_i32) std::swap(left, right);
        return {out_.emit(op == Op::lt_i32 || op == Op::gt_i32 ? Op::loop_lt : Op::loop_le, left, right)};
    }
    Jumps jumps;
    branch(*test, true, jumps);
    return jumps;
}

void RoutineCoder::return_value(const Expr* value) {
    if (value != nullptr && value->is(ir::ExprKind::conditional) && !value->known) {
        Jumps otherwise;
        branch(value->operands[0], false, otherwise);
        return_value(&value->operands[1]);
        out_.land(otherwise);
        return return_value(&value->operands[2]);
    }
    const Scope scope(*this);
    const std::uint32_t size = routine_.result->size;

    const auto held = value != nullptr && owners_.empty() && !value->type->is_managed ? resident(*value) : std::nullopt;
    const Register result = held ? *held : allocate(size);
    if (value != nullptr && !held) into(*value, result);
    drop_from(0);
    out_.emit(size == 0 ? Op::return_void : sized(Op::return_1, size).value_or(Op::return_n), result, 0, 0, size,
              routine_.levels);
}

void RoutineCoder::wait(const Stmt& statement) {
    const Scope scope(*this);
    const Expr& flow = statement.expressions[0];
    if (!flow.is_builtin("$wait_frames")) {
        out_.emit(Op::set_resume, 0, 0, 0, statement.number);
        out_.emit(Op::wait, operand(flow));
    } else if (const Expr& frames = flow.operands[0]; frames.known && ir::known_integer(frames) > 0) {
        out_.emit(Op::wait_frames_constant, 0, 0, 0, statement.number, *frames.known);
    } else {
        out_.emit(Op::wait_frames, operand(frames), 0, 0, statement.number);
    }
    code_.resume_points[statement.number] = out_.here();
    if (probes_ != nullptr) probes_->after_wait();
}

void RoutineCoder::finish(detail::Flow flow) {
    drop_from(0);
    out_.emit(Op::finish, 0, 0, 0, static_cast<std::uint64_t>(flow));
}

}  // namespace migoi::compiler
