// Small functions that call no others are written out in their callers. Such a function is neither charged for nor
// counted against the depth, and `core::InlinedCall` keeps it in stacks, so nothing can tell.
#include "compiler/bytecode/routine_coder.hpp"
#include "compiler/ir/effects.hpp"

namespace migoi::compiler {
namespace {

constexpr std::size_t most_inlined_nodes = 64;

bool is_small(const ir::Routine& routine) {
    std::size_t nodes = 0;
    ir::walk(
        routine.body, [&](const ir::Stmt&) { ++nodes; },
        [&](const ir::Expr& value) { nodes += value.type->size > 4 * sizeof(void*) ? most_inlined_nodes : 1; });
    return nodes <= most_inlined_nodes;
}

}  // namespace

bool RoutineCoder::can_inline(const Expr& call) const {
    if (probes_ != nullptr || is_apart_) return false;
    return call.is(ir::ExprKind::call) && !call.flag && out_.config() != detail::Config::debug &&
           !call.routine->file->membership.is_imported && call.routine->is_leaf && !call.routine->result->is_managed &&
           is_small(*call.routine);
}

void RoutineCoder::inline_call(const Expr& call, const std::function<void()>& write_body) {
    const ir::Routine& callee = *call.routine;
    Body body{&callee, callee.has_self ? operand(call.operands[0]) : Register{0},
              std::vector<Target>(callee.labels.size())};
    // An argument may stay in its variable, unless the callee can change that through another parameter.
    const bool may_change = !ir::footprint_of(call).writes.empty();
    std::vector<Address> arguments;
    for (std::size_t i = callee.has_self ? 1 : 0; i < call.operands.size(); ++i) {
        const Expr& argument = call.operands[i];
        const bool is_indirect = callee.parameters[arguments.size()]->is_indirect();
        arguments.push_back(is_indirect ? address(argument, ir::is_inout(call, i) ? Access::write : Access::read)
                                        : address_of(may_change ? temporary(argument) : operand(argument)));
    }
    for (std::size_t i = 0; i < arguments.size(); ++i) locals_[callee.parameters[i]] = arguments[i];
    body.owners = owners_.size();
    code_.inlined.push_back({out_.here(), 0, callee.index, out_.line});
    std::swap(body, body_);
    write_body();
    std::swap(body, body_);
    core::InlinedCall& record = *std::prev(code_.inlined.end());
    // A profiler counts the call at its first word, so it needs one.
    if (record.from == out_.here()) body.returns.push_back(out_.emit(Op::jump));
    out_.land(body.returns);
    out_.line = record.line;
    record.to = out_.here();
}

void RoutineCoder::inline_value(const Expr& call, Register to) {
    inline_call(call, [&] {
        body_.result = to;
        block(call.routine->body);
    });
}

bool RoutineCoder::inline_test(const Expr& call, bool wanted, Jumps& jumps) {
    if (!can_inline(call) || call.routine->body.size() != 1 || !call.routine->body[0].is(ir::StmtKind::return_from))
        return false;
    // A jump would skip the release of a temporary.
    bool has_temporaries = false;
    ir::walk_expressions(call, [&](const Expr& value) {
        has_temporaries = has_temporaries || (value.type->is_managed && !value.is_place());
    });
    if (has_temporaries) return false;
    inline_call(call, [&] {
        out_.line = call.routine->body[0].line;
        branch(call.routine->body[0].expressions[0], wanted, jumps);
    });
    return true;
}

void RoutineCoder::inline_return(const Stmt& statement, Register result) {
    for (const Expr& value : statement.expressions) {
        if (writes_last(value)) {
            into(value, result);
        } else {
            out_.load(result, address_of(temporary(value)), value.type->size);
        }
    }
    drop_from(body_.owners);
    if (&statement != &body_.routine->body.back()) body_.returns.push_back(out_.emit(Op::jump));
}

}  // namespace migoi::compiler
