// A local that will not be read again must not keep a string, array or map shared, since the next change would copy
// that. So its last use moves it. If that use only reads it, it is emptied before what it shares with is changed.
#include <algorithm>

#include "compiler/ir/build.hpp"
#include "compiler/ir/effects.hpp"
#include "compiler/ir/passes.hpp"

namespace migoi::compiler::ir {
namespace {

/// Has a bit for each local that is followed.
using LocalSet = std::uint64_t;
constexpr std::size_t most_followed = 64;

/// The locals that own memory, and that nothing reaches but by their names in this routine.
class Owners {
public:
    explicit Owners(Routine& routine) {
        std::vector<const Local*> referred_to;
        walk_statements(routine.body, [&](const Stmt& statement) {
            if (statement.is(StmtKind::bind)) referred_to.push_back(root_of(statement.expressions[0]).local);
            Local* local = statement.is(StmtKind::let) ? statement.local : nullptr;
            if (local != nullptr && local->type->is_managed && !local->is_captured && !local->is_read_only &&
                locals.size() < most_followed)
                locals.push_back(local);
        });
        std::erase_if(locals, [&](const Local* local) { return std::ranges::count(referred_to, local) != 0; });
    }

    [[nodiscard]] LocalSet of(const Local* local) const {
        const auto found = local != nullptr ? std::ranges::find(locals, local) : locals.end();
        return found != locals.end() ? LocalSet{1} << (found - locals.begin()) : 0;
    }

    template <class Node>
    [[nodiscard]] LocalSet mentioned_in(const Node& node) const {
        LocalSet set = 0;
        walk_expressions(node, [&](const Expr& value) { set |= of(value.local); });
        return set;
    }

    std::vector<Local*> locals;
};

/// The local that the statement gives a whole new value, if any.
const Local* replaced_by(const Stmt& statement) {
    if (statement.is(StmtKind::let)) return statement.local;
    return statement.is(StmtKind::assign) ? statement.expressions[0].local : nullptr;
}

/// The expressions, without a target that is replaced.
std::span<Expr> inputs_of(Stmt& statement) {
    return std::span(statement.expressions)
        .subspan(statement.is(StmtKind::assign) && replaced_by(statement) != nullptr ? 1 : 0);
}

/// Goes through the code backwards, and tells `visit` which locals may still be read after each simple statement.
template <class Visit>
class Liveness {
public:
    Liveness(const Routine& routine, const Owners& owners, Visit visit)
        : routine_(routine), owners_(owners), visit_(visit), targets_(routine.labels.size()) {}

    LocalSet before(Block& statements, LocalSet live) {
        for (std::size_t i = statements.size(); i-- > 0;) live = before(statements[i], live);
        return live;
    }

private:
    struct Target {
        LocalSet at_break = 0;
        LocalSet at_continue = 0;
    };

    LocalSet before(Stmt& statement, LocalSet after) {
        Target& target = targets_[statement.label];
        if (!is_jump(statement)) target.at_break = after;
        switch (statement.kind) {
            case StmtKind::break_out: return target.at_break;
            case StmtKind::continue_loop: return target.at_continue;
            case StmtKind::block: return before(statement.bodies, after);
            case StmtKind::debug_only: return after | before(statement.bodies, after);
            case StmtKind::if_else:
            case StmtKind::switch_on: return before_choice(statement, after);
            case StmtKind::loop: return before_loop(statement, after);
            case StmtKind::wait: return before_simple(statement, after | kept_by(routine_.waits[statement.number - 1]));
            default: return before_simple(statement, is_jump(statement) ? 0 : after);
        }
    }

    LocalSet before_simple(Stmt& statement, LocalSet after) {
        LocalSet live = after & ~owners_.of(replaced_by(statement));
        visit_(statement, live);
        for (const Expr& input : inputs_of(statement)) live |= owners_.mentioned_in(input);
        return live;
    }

    LocalSet before_choice(Stmt& choice, LocalSet after) {
        LocalSet live = after;
        for (const Expr& subject : choice.expressions) live |= owners_.mentioned_in(subject);
        for (Stmt& arm : choice.bodies) {
            live |= before(arm.bodies, after);
            for (const Expr& test : arm.expressions) live |= owners_.mentioned_in(test);
        }
        return live;
    }

    /// The next turn may read whatever the loop mentions, and jump to wherever the loop does.
    LocalSet before_loop(Stmt& loop, LocalSet after) {
        LocalSet used = owners_.mentioned_in(loop);
        LocalSet own = 0;
        walk_statements(loop, [&](const Stmt& inner) {
            own |= inner.is(StmtKind::let) ? owners_.of(inner.local) : 0;
            used |= inner.is(StmtKind::wait) ? kept_by(routine_.waits[inner.number - 1]) : 0;
            used |= inner.is(StmtKind::break_out) ? targets_[inner.label].at_break : 0;
            used |= inner.is(StmtKind::continue_loop) ? targets_[inner.label].at_continue : 0;
        });
        const LocalSet at_top = after | (used & ~own);
        targets_[loop.label].at_continue = before(loop.bodies[1].bodies, at_top);
        before(loop.bodies[0].bodies, targets_[loop.label].at_continue);
        return at_top;
    }

    /// Saves and hashes see these, whether the code goes on to read them or not.
    [[nodiscard]] LocalSet kept_by(const Wait& wait) const {
        LocalSet set = owners_.of(wait.result);
        for (const Local* local : wait.live) set |= owners_.of(local);
        return set;
    }

    const Routine& routine_;
    const Owners& owners_;
    Visit visit_;
    std::vector<Target> targets_;
};

/// Calls `visit` for each operand that a new value takes over.
template <class Visit>
void for_each_taken(Stmt& statement, const Visit& visit) {
    if (!statement.expressions.empty() && (statement.is(StmtKind::let) || statement.is(StmtKind::assign)))
        visit(statement.expressions.back());
    for (Expr& expression : statement.expressions) {
        walk_expressions(expression, [&](Expr& whole) {
            for (std::size_t i = 0; i < whole.operands.size(); ++i) {
                if (whole.is(ExprKind::aggregate) || whole.is(ExprKind::new_task) ||
                    (whole.is(ExprKind::builtin) && whole.builtin->parameters[i].passing == core::Passing::sink))
                    visit(whole.operands[i]);
            }
        });
    }
}

void move_last_uses(Stmt& statement, LocalSet live, const Owners& owners) {
    // Operands have no order, so a local that is mentioned twice stays.
    LocalSet once = 0;
    for (const Expr& input : inputs_of(statement)) {
        walk_expressions(input, [&](const Expr& value) {
            live |= once & owners.of(value.local);
            once |= owners.of(value.local);
        });
    }
    if ((once & ~live) == 0) return;
    for_each_taken(statement, [&](Expr& taken) {
        if ((owners.of(taken.local) & ~live) != 0) taken = make(ExprKind::move, taken.type, list(Expr(taken)));
    });
}

/// Empties a local that is dead before a change to what it was copied from, or to.
class Emptier {
public:
    Emptier(Routine& routine, const Owners& owners) : routine_(routine), owners_(owners) {
        walk_statements(routine.body, [&](const Stmt& statement) { note_copy(statement); });
    }

    void run() {
        if (partners_.empty()) return;
        Liveness(routine_, owners_, [&](Stmt& statement, LocalSet live) {
            const LocalSet dead = partners_of(statement) & ~live & ~owners_.mentioned_in(statement);
            if (dead != 0) dead_before_[&statement] = dead;
        }).before(routine_.body, 0);
        if (!dead_before_.empty()) insert_in(routine_.body, 0);
    }

private:
    void note_copy(const Stmt& statement) {
        if ((!statement.is(StmtKind::let) && !statement.is(StmtKind::assign)) || statement.expressions.empty()) return;
        const Expr& source = root_of(statement.expressions.back());
        if (!source.is_place() || !holds_array(*statement.expressions.back().type)) return;
        const Expr target = statement.is(StmtKind::let) ? read(statement.local) : root_of(statement.expressions[0]);
        if (const LocalSet local = owners_.of(target.local)) partners_.emplace_back(local, source);
        if (const LocalSet local = owners_.of(source.local)) partners_.emplace_back(local, target);
    }

    [[nodiscard]] LocalSet partners_of(const Stmt& statement) const {
        LocalSet set = 0;
        walk_changes(statement, [&](const Expr& place) {
            const bool is_target = is_store(statement) && &place == statement.expressions.data();
            if (is_target && !has_checks(place)) return;
            for (const auto& [local, partner] : partners_) set |= may_overlap(place, partner) ? local : 0;
        });
        return set;
    }

    /// `filled` are those in scope that have not just been emptied.
    void insert_in(Block& statements, LocalSet filled) {
        Block all;
        all.reserve(statements.size());
        for (Stmt& statement : statements) {
            const auto found = dead_before_.find(&statement);
            const LocalSet dead = found != dead_before_.end() ? found->second & filled : 0;
            for (Local* local : owners_.locals) {
                if ((dead & owners_.of(local)) == 0) continue;
                all.push_back(assign(read(local), zero(local->type)));
                all.back().line = statement.line;
                std::swap(all.back().comments, statement.comments);
            }
            filled &= ~dead;
            insert_in(statement.bodies, filled);
            filled |= owners_.of(replaced_by(statement));
            all.push_back(std::move(statement));
        }
        statements = std::move(all);
    }

    Routine& routine_;
    const Owners& owners_;
    std::vector<std::pair<LocalSet, Expr>> partners_;
    std::unordered_map<const Stmt*, LocalSet> dead_before_;
};

}  // namespace

void end_last_uses(Routine& routine) {
    const Owners owners(routine);
    if (owners.locals.empty()) return;
    Liveness(routine, owners, [&](Stmt& statement, LocalSet live) {
        move_last_uses(statement, live, owners);
    }).before(routine.body, 0);
    Emptier(routine, owners).run();
}

}  // namespace migoi::compiler::ir
