#include <algorithm>

#include "compiler/ir/build.hpp"
#include "compiler/ir/passes.hpp"

namespace migoi::compiler::ir {
namespace {

class Cleaner {
public:
    Cleaner(Routine& routine, std::uint64_t& upkeep)
        : routine_(routine), upkeep_(upkeep), last_interrupter_(routine.defers.size() + 1) {}

    void clean_routine() {
        const bool opens_frame = routine_.frame_size != 0 && !routine_.can_wait();
        if (opens_frame)
            routine_.body.insert(routine_.body.begin(), {.kind = StmtKind::open_frame, .line = routine_.line});
        clean(routine_.body, 0);
    }

private:
    /// How things stood when a scope began.
    struct Scope {
        Label label;
        std::uint32_t defer;
        std::size_t owners;
    };

    void clean(Block& statements, Label label) {
        scopes_.push_back({label, defer_, owners_.size()});
        Block cleaned;
        cleaned.reserve(statements.size());
        for (Stmt& statement : statements) clean(std::move(statement), cleaned);
        if (!cleaned.empty() && !is_jump(cleaned.back())) leave(scopes_.back(), cleaned.back().line, cleaned);
        statements = std::move(cleaned);
        defer_ = scopes_.back().defer;
        owners_.resize(scopes_.back().owners);
        scopes_.pop_back();
    }

    void clean(Stmt statement, Block& out) {
        if (statement.is(StmtKind::defer)) enter_defer(statement.number);
        if (statement.is(StmtKind::wait)) routine_.waits[statement.number - 1].defer = defer_;
        if (statement.local != nullptr && statement.local->is_in_frame() && statement.local->type->is_managed)
            owners_.push_back(statement.local);
        if (statement.is(StmtKind::break_out) || statement.is(StmtKind::continue_loop)) {
            const Scope& left = *std::ranges::find(scopes_, statement.label, &Scope::label);
            upkeep_ += owners_.size() - left.owners;
            if (upkeep_ <= most_upkeep) leave(left, statement.line, out);
        } else if (statement.is(StmtKind::return_from)) {
            return clean_return(std::move(statement), out);
        } else {
            clean(statement.bodies, statement.label);
        }
        out.push_back(std::move(statement));
    }

    void enter_defer(std::uint32_t number) {
        Defer& defer = routine_.defers[number - 1];
        const bool interrupts = (defer.routine->effects & core::effect::interrupts) != 0;
        last_interrupter_[number] = interrupts ? number : last_interrupter_[defer_];
        defer.outer = std::exchange(defer_, number);
    }

    void leave(const Scope& scope, std::uint32_t line, Block& out) {
        if (defer_ != scope.defer) out.push_back({.kind = StmtKind::run_defers, .line = line, .number = scope.defer});
        for (std::size_t i = owners_.size(); i-- > scope.owners;)
            out.push_back({.kind = StmtKind::release, .line = line, .local = owners_[i]});
        if (routine_.can_wait() && last_interrupter_[defer_] != last_interrupter_[scope.defer])
            out.push_back({.kind = StmtKind::leave_if_interrupted, .line = line});
    }

    /// The result is taken before the `defer`s run, and an `inout` parameter is written back after them.
    void clean_return(Stmt statement, Block& out) {
        Block steps;
        for (Expr& result : statement.expressions) {
            const bool is_own =
                result.is(ExprKind::local) && !result.local->is_indirect() && !result.local->is_captured;
            if (is_own && result.type->is_managed) result = last_read(result.local);
            if (routine_.frame_size == 0 || result.known) continue;
            Local* kept = routine_.add_local("result", result.type, Local::Kind::temporary);
            steps.push_back(let(kept, std::exchange(result, last_read(kept))));
        }
        if (routine_.frame_size == 0) return out.push_back(std::move(statement));
        if (!routine_.write_backs.empty()) steps.push_back({.kind = StmtKind::run_defers});
        for (const auto& [parameter, copy] : routine_.write_backs) steps.push_back(assign(read(parameter), read(copy)));
        steps.push_back({.kind = StmtKind::close_frame});
        const std::uint32_t line = statement.line;
        steps.push_back(std::move(statement));
        for (Stmt& step : steps) step.line = line;
        std::ranges::move(steps, std::back_inserter(out));
    }

    Routine& routine_;
    std::uint64_t& upkeep_;
    /// For each `defer`: the innermost of it and those around it that may interrupt, or 0.
    std::vector<std::uint32_t> last_interrupter_;
    std::vector<Scope> scopes_;
    std::uint32_t defer_ = 0;
    std::vector<Local*> owners_;  ///< The slots in scope that hold a string, array or map.
};

}  // namespace

void add_cleanups(Routine& routine, std::uint64_t& upkeep) { Cleaner(routine, upkeep).clean_routine(); }

}  // namespace migoi::compiler::ir
