#include <algorithm>

#include "compiler/bytecode/routine_coder.hpp"

namespace migoi::compiler {

core::ParameterRegisters parameter_registers(const ir::Routine& routine, std::uint32_t& end) {
    core::ParameterRegisters registers;
    end = core::first_parameter_register + (routine.has_self ? sizeof(void*) : 0);
    const auto add = [&](std::uint32_t size) {
        registers.push_back({static_cast<Register>(end), size});
        end += static_cast<std::uint32_t>(core::round_up(std::max(size, 1U), sizeof(void*)));
    };
    if (routine.outer != nullptr) add(0);
    for (const ir::Local* parameter : routine.parameters) add(parameter->is_indirect() ? 0 : parameter->type->size);
    return registers;
}

std::uint32_t RoutineCoder::run() {
    code_.levels = routine_.levels;
    code_.has_self = routine_.has_self;
    top_ = core::frame_self_register + sizeof(void*);
    if (!routine_.can_wait()) {
        code_.parameters = parameter_registers(routine_, top_);
        const auto own = std::span(code_.parameters).last(routine_.parameters.size());
        for (std::size_t i = 0; i < own.size(); ++i)
            locals_[routine_.parameters[i]] = own[i].size == 0 ? Address{own[i].at, 0} : address_of(own[i].at);
        if (routine_.frame_size != 0) own_frame_ = allocate(sizeof(void*));
    }
    if (routine_.file->membership.is_imported) return 0;  // Its callers need only its parameters.
    highest_ = top_;
    out_.line = routine_.line;
    if (routine_.levels > 1) out_.emit(Op::enter_large, 0, 0, 0, 0, routine_.levels);
    if (!routine_.is_leaf) out_.emit(routine_.levels > 1 ? Op::tick : Op::enter);
    if (routine_.can_wait()) code_.resume_points.resize(routine_.waits.size() + 1, out_.here());
    if (probes_ != nullptr) {
        for (const ir::Local* parameter : routine_.parameters) probes_->declare(*parameter, locals_[parameter]);
        probes_->enter(own_frame_);
    }
    block(routine_.body);
    out_.shorten_jumps(code_);
    return highest_;
}

Register RoutineCoder::allocate(std::uint32_t size) {
    const auto first = static_cast<Register>(top_);
    top_ += static_cast<std::uint32_t>(core::round_up(size, sizeof(void*)));
    highest_ = std::max(highest_, top_);
    return first;
}

void RoutineCoder::own(Register value, const ir::Type* type) {
    if (!type->is_managed) return;
    owners_.push_back({out_.here(), 0, value, type->index});
    owned_types_.push_back(type);
}

void RoutineCoder::drop(Address value, const ir::Type* type) {
    if (type->is_managed) {
        out_.emit(type->is(ir::TypeKind::string) ? Op::drop_string : Op::drop, 0, value, type->index);
    } else {
        out_.emit(Op::clear, 0, value, type->size);
    }
}

void RoutineCoder::drop_from(std::size_t first_owner) {
    for (std::size_t i = owners_.size(); i-- > first_owner;) drop(address_of(owners_[i].at), owned_types_[i]);
}

void RoutineCoder::disown_from(std::size_t first_owner) {
    for (core::OwnedRegister& owner : std::span(owners_).subspan(first_owner)) {
        owner.to = out_.here();
        code_.owned.push_back(owner);
    }
    owners_.resize(first_owner);
    owned_types_.resize(first_owner);
}

void RoutineCoder::hoist_constants(const Stmt& loop) {
    constexpr std::size_t most_constants = 24;
    bool waits = false;
    std::vector<const Expr*> wanted;
    const auto on_statement = [&](const Stmt& statement) {
        waits = waits || statement.is(ir::StmtKind::wait);
        if (statement.is(ir::StmtKind::assign) && statement.expressions[0].is(ir::ExprKind::index))
            wanted.push_back(&statement.expressions[1]);
        if (statement.is(ir::StmtKind::loop) && !statement.expressions.empty() && statement.bodies[1].bodies.empty()) {
            for (const Expr& side : statement.expressions[0].operands) wanted.push_back(&side);
        }
    };
    ir::walk(loop, on_statement, [&](const Expr& value) {
        const bool calls_game = value.is(ir::ExprKind::call) && value.routine->is_extern;
        const bool needs_registers = instruction_for(value.builtin) && !has_constant_form(value);
        if (value.known || !(value.is(ir::ExprKind::index) || needs_registers || calls_game)) return;
        for (const Expr& side : value.operands) wanted.push_back(&side);
    });
    // Registers do not outlive a wait.
    for (const Expr* value : wanted) {
        if (waits || !value->known || constants_.size() == most_constants || resident(*value)) continue;
        const Register home = constants_[{*value->known, value->type->size}] = allocate(value->type->size);
        out_.set(home, value->type->size, *value->known);
    }
}

Register RoutineCoder::frame_of(const ir::Routine* owner) {
    if (owner == &routine_) return own_frame_;
    const ir::Routine* reached = routine_.can_wait() ? &routine_ : routine_.outer;
    Register frame = routine_.can_wait() ? own_frame_ : code_.parameters.front().at;
    for (; reached != owner; reached = reached->outer) {
        const Register outer = allocate(sizeof(void*));
        out_.load(outer, {frame, offsetof(detail::Frame, migoi_caller)}, sizeof(void*));
        frame = outer;
    }
    return frame;
}

}  // namespace migoi::compiler
