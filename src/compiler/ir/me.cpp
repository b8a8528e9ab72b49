#include <algorithm>

#include "compiler/ir/build.hpp"
#include "compiler/ir/effects.hpp"
#include "compiler/ir/passes.hpp"

namespace migoi::compiler::ir {
namespace {

/// Whether it needs `me` whatever the other routines need.
bool asks_for_me(const Routine& routine) {
    const auto is_to_game = [](const Summary::Use& use) { return use.passes_me && use.routine->is_extern; };
    // An add-on's calls must still fit when a patch begins to use `me`.
    return routine.summary.reads_me || routine.is_open() || std::ranges::any_of(routine.summary.uses, is_to_game);
}

/// By `Routine::index`.
std::vector<bool> find_needs(const Program& program) {
    std::vector<Edge> to_users;
    std::vector<std::uint32_t> needy;
    for (Routine* routine : program.routines) {
        if (routine->has_self) continue;
        const std::uint32_t root = routine->root().index;
        if (asks_for_me(*routine)) needy.push_back(root);
        for (const Summary::Use& use : routine->summary.uses) {
            if (use.passes_me && !use.routine->is_extern) to_users.push_back({use.routine->index, root});
        }
    }
    const Graph users(program.routines.size(), to_users);
    std::vector<bool> needs(users.size());
    while (!needy.empty()) {
        const std::uint32_t index = needy.back();
        needy.pop_back();
        if (!needs[index]) needy.insert(needy.end(), users[index].begin(), users[index].end());
        needs[index] = true;
    }
    return needs;
}

Expr me_in(Routine& routine, const Type* entity) {
    if (routine.has_self) return make(ExprKind::entity_of, entity, list(make(ExprKind::self, routine.model->instance)));
    Local* parameter = routine.root().parameters.front();
    parameter->is_captured = parameter->is_captured || routine.outer != nullptr;
    return read(parameter);
}

}  // namespace

std::vector<const Routine*> infer_need_of_me(Program& program) {
    for (Routine* routine : program.externs) routine->needs_me = true;
    const std::vector<bool> needs = find_needs(program);
    std::vector<const Routine*> changed;
    for (Routine* routine : program.routines) {
        if (routine->needs_me != needs[routine->index]) changed.push_back(routine);
        routine->needs_me = needs[routine->index];
    }
    return changed;
}

bool keeps_need_of_me(std::span<Routine* const> edited) {
    const auto is_to_needy = [](const Summary::Use& use) { return use.passes_me && use.routine->needs_me; };
    return std::ranges::all_of(edited, [&](Routine* routine) {
        if (routine->has_self || routine->is_extern) return true;
        // A callee's need is no proof, since it may come from this routine itself.
        if (routine->root().needs_me) return routine->outer != nullptr || asks_for_me(*routine);
        return !asks_for_me(*routine) && std::ranges::none_of(routine->summary.uses, is_to_needy);
    });
}

void add_me_parameter(const Program& program, Routine& routine) {
    if (!routine.needs_me) return;
    Local* me = routine.add_local("me", program.types.of(TypeKind::entity), Local::Kind::parameter);
    me->is_read_only = true;
    routine.parameters.insert(routine.parameters.begin(), me);
    routine.takes_me = true;
}

void bind_me(const Program& program, Routine& routine) {
    const Type* entity = program.types.of(TypeKind::entity);
    walk_expressions(routine.body, [&](Expr& expression) {
        if (expression.is(ExprKind::me)) expression = me_in(routine, entity);
        const Routine* used = expression.routine;
        if (used != nullptr && !used->has_self && !used->takes_me)
            expression.operands.erase(expression.operands.begin());
    });
}

}  // namespace migoi::compiler::ir
