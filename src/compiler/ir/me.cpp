#include "compiler/ir/build.hpp"
#include "compiler/ir/passes.hpp"

namespace migoi::compiler::ir {
namespace {

bool passes_me(const Expr& expression) { return expression.routine != nullptr && !expression.routine->has_self; }

/// Sets `Routine::takes_me`.
void find_needs(Program& program) {
    std::unordered_map<const Routine*, std::vector<Routine*>> callers;
    std::vector<Routine*> needy = program.externs;
    for (Routine* routine : program.routines) {
        if (routine->has_self) continue;
        int uses = 0;
        walk_expressions(routine->body, [&](const Expr& expression) {
            if (expression.is(ExprKind::me)) ++uses;
            if (!passes_me(expression) || !expression.operands[0].is(ExprKind::me)) return;
            --uses;
            callers[expression.routine].push_back(&routine->root());
        });
        if (uses > 0) needy.push_back(&routine->root());
    }
    while (!needy.empty()) {
        Routine* routine = needy.back();
        needy.pop_back();
        if (!std::exchange(routine->takes_me, true))
            needy.insert(needy.end(), callers[routine].begin(), callers[routine].end());
    }
}

Expr me_in(Routine& routine, const Type* entity) {
    if (routine.has_self) return make(ExprKind::entity_of, entity, list(make(ExprKind::self, routine.model->instance)));
    Local* parameter = routine.root().parameters.front();
    parameter->is_captured = parameter->is_captured || routine.outer != nullptr;
    return read(parameter);
}

}  // namespace

void bind_me(Program& program) {
    find_needs(program);
    const Type* entity = program.types.of(TypeKind::entity);
    for (Routine& routine : program.routine_storage) {
        if (!routine.takes_me) continue;
        routine.parameters.insert(routine.parameters.begin(), routine.add_local("me", entity, Local::Kind::parameter));
        routine.parameters.front()->is_read_only = true;
    }
    for (Routine* routine : program.routines) {
        walk_expressions(routine->body, [&](Expr& expression) {
            if (expression.is(ExprKind::me)) expression = me_in(*routine, entity);
            if (passes_me(expression) && !expression.routine->takes_me)
                expression.operands.erase(expression.operands.begin());
        });
    }
}

}  // namespace migoi::compiler::ir
