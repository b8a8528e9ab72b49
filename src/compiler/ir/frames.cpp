#include <algorithm>

#include <migoi/detail/world_state.hpp>

#include "compiler/ir/build.hpp"
#include "compiler/ir/passes.hpp"

namespace migoi::compiler::ir {
namespace {

/// Once the locals in scope take this much of the stack, further ones go to the frame.
constexpr std::uint32_t most_stack_for_locals = 16 * 1024;

/// Statements are numbered in the order they are written. A local is live from its declaration to its last use, or to
/// the end of a loop that uses it.
class Lifetimes {
public:
    struct Life {
        Local* local;
        std::uint32_t declared = 0;
        std::uint32_t last_use = 0;
        std::uint32_t scope_end = UINT32_MAX;
        bool overflows_stack = false;
    };

    struct WaitAt {
        std::uint32_t position;
        Wait* wait;
    };

    explicit Lifetimes(Routine& routine) : routine_(routine) {
        for (Local* local : routine.parameters) declare(local);
        for (Local* local : routine.lasting) declare(local).last_use = UINT32_MAX;
        scan(routine.body);
    }

    /// Those after the local's declaration and before `end`.
    [[nodiscard]] std::span<const WaitAt> waits_until(const Life& life, std::uint32_t end) const {
        const auto first = std::ranges::upper_bound(waits_, life.declared, {}, &WaitAt::position);
        return {first, std::ranges::lower_bound(first, waits_.end(), end, {}, &WaitAt::position)};
    }

private:
    Life& declare(Local* local) {
        numbers_[local] = lives.size();
        return lives.emplace_back(Life{local, position_});
    }

    void use(const Local* local) {
        if (local == nullptr || local->owner != &routine_) return;
        Life& life = lives[numbers_.at(local)];
        life.last_use = std::max(life.last_use, position_);
        const auto loop = std::ranges::upper_bound(loops_, life.declared, {}, &Loop::start);
        if (loop != loops_.end()) loop->used.push_back(local);
    }

    void scan(const Block& statements) {
        const std::uint32_t outer_bytes = stack_bytes_;
        for (const Stmt& statement : statements) scan(statement);
        ++position_;
        for (const Stmt& statement : statements) {
            if (statement.local != nullptr) lives[numbers_.at(statement.local)].scope_end = position_;
        }
        stack_bytes_ = outer_bytes;
    }

    void scan(const Stmt& statement) {
        ++position_;
        if (statement.is(StmtKind::loop)) loops_.push_back({position_, {}});
        for (const Expr& expression : statement.expressions)
            walk_expressions(expression, [&](const Expr& node) { use(node.local); });
        if (Local* local = statement.local) {
            const bool is_value = !local->is_indirect() && !local->type->is(TypeKind::instance);
            const bool overflows =
                is_value && (local->type->size > large_value_size || stack_bytes_ > most_stack_for_locals);
            declare(local).overflows_stack = overflows;
            stack_bytes_ += overflows ? 0 : stack_size_of(*local);
        }
        if (statement.is(StmtKind::wait)) {
            Wait& wait = routine_.waits[statement.number - 1];
            waits_.push_back({position_++, &wait});
            use(wait.result);
            use(wait.sender);
        }
        scan(statement.bodies);
        if (!statement.is(StmtKind::loop)) return;
        const Loop loop = std::move(loops_.back());
        loops_.pop_back();
        for (const Local* local : loop.used) use(local);
    }

    struct Loop {
        std::uint32_t start;
        std::vector<const Local*> used;  ///< Those declared outside it.
    };

    Routine& routine_;
    std::unordered_map<const Local*, std::size_t> numbers_;
    std::vector<Loop> loops_;
    std::vector<WaitAt> waits_;
    std::uint32_t position_ = 0;
    std::uint32_t stack_bytes_ = 0;

public:
    std::vector<Life> lives;
};

/// A function's parameters lie with its caller, so one that a `defer` uses is copied to the frame.
void copy_captured_parameters(Routine& routine) {
    for (Local*& parameter : routine.parameters) {
        if (!parameter->is_captured) continue;
        Local* inner = std::exchange(parameter, routine.add_local(parameter->name, parameter->type, parameter->kind));
        parameter->is_read_only = inner->is_read_only;
        if (inner->kind == Local::Kind::inout) routine.write_backs.emplace_back(parameter, inner);
        inner->kind = Local::Kind::variable;
        routine.body.insert(routine.body.begin(), let(inner, read(parameter)))->line = routine.line;
    }
}

/// Notes the local at the waits that it outlives, and says whether it needs a slot.
bool needs_slot(const Lifetimes& lifetimes, const Lifetimes::Life& life, std::uint64_t& upkeep) {
    Local& local = *life.local;
    const bool has_wait_in_scope = !lifetimes.waits_until(life, life.scope_end).empty();
    if (has_wait_in_scope) local.is_jumped_over = true;
    const auto outlived =
        lifetimes.waits_until(life, local.is_captured ? life.scope_end : std::min(life.last_use, life.scope_end));
    upkeep += outlived.size();
    if (upkeep <= most_upkeep) {
        for (const Lifetimes::WaitAt& each : outlived) each.wait->live.push_back(&local);
    }
    return local.is_captured || life.overflows_stack || life.last_use == UINT32_MAX || !outlived.empty() ||
           (has_wait_in_scope && local.type->is_managed);
}

/// A constant's slot may hold what an earlier version of the script, or a save, has put there.
void read_no_constants_from_frame(Routine& routine) {
    walk_expressions(routine.body, [](Expr& value) {
        if (value.known && value.is(ExprKind::local) && value.local->is_in_frame())
            value = constant(value.type, *value.known);
    });
}

}  // namespace

std::uint32_t stack_size_of(const Local& local) {
    return static_cast<std::uint32_t>(local.is_indirect() ? sizeof(void*)
                                                          : core::round_up(local.type->size, sizeof(void*)));
}

void lay_out_frame(Routine& routine, std::uint64_t& upkeep) {
    if (!routine.can_wait()) copy_captured_parameters(routine);
    const Lifetimes lifetimes(routine);
    std::vector<Local*> slots;
    for (const Lifetimes::Life& life : lifetimes.lives) {
        const bool is_needed = needs_slot(lifetimes, life, upkeep);
        if (life.local->is_parameter() ? routine.can_wait() : is_needed) slots.push_back(life.local);
    }
    if (slots.empty() && routine.defers.empty() && !routine.can_wait()) return;

    const auto first_local = std::ranges::find_if_not(slots, &Local::is_parameter);
    std::stable_sort(first_local, slots.end(),
                     [](const Local* a, const Local* b) { return a->type->alignment > b->type->alignment; });
    Layout layout{routine.has_self ? sizeof(detail::ModelFrame) : sizeof(detail::Frame), alignof(detail::Frame)};
    for (Local* local : slots) {
        local->slot = static_cast<std::uint32_t>(routine.slots.size());
        local->offset = layout.add(*local->type);
        routine.slots.push_back(local);
    }
    routine.frame_size = layout.finish();
    read_no_constants_from_frame(routine);
}

}  // namespace migoi::compiler::ir
