#include "compiler/bytecode/routine_coder.hpp"
#include "compiler/ir/effects.hpp"

namespace migoi::compiler {

namespace {

/// The instruction of a built-in that reads the world's clock.
std::optional<Op> clock_instruction(const ir::Expr& call) {
    if (call.is_builtin("$frame")) return Op::frame;
    if (call.is_builtin("$time")) return Op::time;
    return call.is_builtin("$dt") ? std::optional(Op::dt) : std::nullopt;
}

/// A length is read where it lies, in its array, which a built-in may change before it takes the argument.
bool is_length(const ir::Expr& value) {
    return value.is(ir::ExprKind::reinterpret) ? is_length(value.operands[0]) : value.is_builtin("$array_length");
}

}  // namespace

/// For the commonest built-ins that are not operators, and those that may fault in floods.
bool RoutineCoder::call_as_instruction(const Expr& call, Register to) {
    if (const auto clock = clock_instruction(call)) {
        out_.emit(*clock, to);
    } else if ((call.is_builtin("$go") || call.is_builtin("$in_state")) && call.operands[1].known) {
        const std::uint64_t state = call.operands[1].known.value_or(0);
        out_.emit(call.is_builtin("$go") ? Op::go : Op::in_state, to, operand(call.operands[0]), 0, state, state >> 32);
    } else if (call.is_builtin("$ticks") && call.operands[0].known) {
        out_.emit(Op::ticks, 0, 0, 0, call.operands[0].known.value_or(0));
    } else if (call.is_builtin("$as")) {
        out_.emit(Op::cast, to, operand(call.operands[0]), 0, call.subject->index);
    } else if (call.is_builtin("$length")) {
        out_.emit(Op::string_length, to, address(call.operands[0]));
    } else if (call.is_builtin("$send")) {
        const Register sender = operand(call.operands[0]);
        const Register target = operand(call.operands[1]);
        out_.emit(Op::send, sender, address(call.operands[2]), call.subject->index, target);
    } else if (call.is_builtin("$create_entity")) {
        out_.emit(Op::new_entity, to);
    } else if (call.is_builtin("$start") || call.is_builtin("$start_detached")) {
        const Register entity = operand(call.operands[0]);
        out_.emit(Op::start_fiber, to, entity, operand(call.operands[1]), 0, call.is_builtin("$start") ? 0 : 1);
    } else if (call.is_builtin("pop")) {
        out_.emit(Op::pop, to, address(call.operands[0], Access::write), call.type->index);
    } else if (call.is_builtin("push") && !call.subject->element->is_managed) {
        const Register item = is_length(call.operands[1]) ? temporary(call.operands[1]) : operand(call.operands[1]);
        out_.emit(Op::push, item, address(call.operands[0], Access::write), call.subject->element->index);
    } else {
        return false;
    }
    return true;
}

void RoutineCoder::call_builtin(const Expr& call, Register to) {
    if (call_as_instruction(call, to)) return;
    const auto& parameters = call.builtin->parameters;
    std::vector<Address> list(parameters.size());
    for (std::size_t i = 0; i < list.size(); ++i) {
        const Expr& argument = call.operands[i];
        if (parameters[i].passing == core::Passing::inout) continue;
        const bool is_taken =
            parameters[i].passing == core::Passing::sink && (argument.type->is_managed || !resident(argument));
        const bool needs_copy = is_taken || (ir::is_inout(call, 0) && is_length(argument));
        list[i] = needs_copy ? address_of(temporary(argument)) : address(argument);
        // The callee takes an instance by reference, and the register holds its address.
        if (argument.type->is(ir::TypeKind::instance)) list[i] = {static_cast<Register>(list[i].offset), 0};
    }
    if (!list.empty() && ir::is_inout(call, 0)) list[0] = address(call.operands[0], Access::write);
    out_.emit_with_list(Op::call_builtin, to, 0, out_.builtin_number(call.builtin),
                        call.subject != nullptr ? call.subject->index : 0, list);
}

void RoutineCoder::call(const Expr& call, Register to) {
    const ir::Routine& callee = *call.routine;
    std::uint32_t end = 0;
    const core::ParameterRegisters parameters = parameter_registers(callee, end);
    const std::size_t hidden = callee.has_self ? 1 : 0;
    // What is passed by address must lie below the callee's registers.
    std::vector<Address> addresses(parameters.size());
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        if (parameters[i].size == 0)
            addresses[i] =
                address(call.operands[i + hidden], ir::is_inout(call, i + hidden) ? Access::write : Access::read);
    }
    const Register base = allocate(end);
    if (callee.has_self) into(call.operands[0], base + core::first_parameter_register);
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        const auto parameter = static_cast<Register>(base + parameters[i].at);
        if (parameters[i].size == 0) {
            out_.emit(Op::address, parameter, addresses[i]);
        } else {
            into(call.operands[i + hidden], parameter);
        }
    }
    const auto result_size = static_cast<Register>(callee.result->size);
    if (callee.file->membership.is_imported || is_apart_ || (probes_ != nullptr && callee.is_hand_written)) {
        out_.emit(Op::call_routine, to, 0, result_size, callee.index, base);
    } else {
        const Op op = callee.is_leaf || callee.levels > 1 ? Op::call_plain : Op::call;
        calls_.push_back({out_.emit(op, to, 0, result_size, 0, base), &callee});
    }
    if (probes_ != nullptr) probes_->after_call();
}

void RoutineCoder::call_by_addresses(const Expr& call, Register to) {
    const Register receiver = operand(call.operands[0]);
    const ir::Routine& callee = *call.routine;
    // The game may take a small value by reference, and read it after it has changed an `inout` argument.
    const bool may_change = callee.is_extern && !ir::footprint_of(call).writes.empty();
    std::vector<Address> list;
    for (std::size_t i = 1; i < call.operands.size(); ++i) {
        const Expr& argument = call.operands[i];
        const bool is_inout = ir::is_inout(call, i);
        list.push_back(is_inout || argument.type->is_borrowed()
                           ? address(argument, is_inout ? Access::write : Access::read)
                           : address_of(may_change ? temporary(argument) : operand(argument)));
    }
    out_.emit_with_list(callee.is_extern ? Op::call_extern : Op::call_override, to, receiver,
                        callee.is_extern ? callee.index : callee.override_slot, callee.is_extern ? 0 : callee.index,
                        list);
    if (probes_ != nullptr) probes_->after_call();
}

void RoutineCoder::new_task(const Expr& call, Register to) {
    const ir::Routine& task = *call.routine;
    const Register instance = task.has_self ? operand(call.operands[0]) : Register{0};
    const std::size_t owners = owners_.size();
    std::vector<Register> arguments;
    for (const Expr& argument : std::span(call.operands).last(task.parameters.size())) {
        arguments.push_back(argument.type->is_managed ? temporary(argument) : operand(argument));
    }
    if (call.flag) {
        out_.emit(Op::new_override_task, to, instance, 0, task.override_slot, task.index);
    } else {
        out_.emit(Op::new_task, to, instance, 0, task.index, task.has_self ? core::has_self : 0);
    }
    for (std::size_t i = 0; i < arguments.size(); ++i)
        out_.store({to, task.parameters[i]->offset}, arguments[i], task.parameters[i]->type->size);
    disown_from(owners);
}

}  // namespace migoi::compiler
