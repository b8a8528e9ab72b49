#include "compiler/check/flow.hpp"

#include <algorithm>
#include <unordered_set>

#include "compiler/ir/build.hpp"

namespace migoi::compiler {
namespace {

using ir::StmtKind;

bool is_broken_out_of(const ir::Stmt& statement) {
    bool found = false;
    if (statement.label == 0) return false;
    ir::walk_statements(statement.bodies, [&](const ir::Stmt& inner) {
        found = found || (inner.is(StmtKind::break_out) && inner.label == statement.label);
    });
    return found;
}

bool has_wait(const ir::Stmt& statement) {
    bool found = false;
    ir::walk_statements(statement, [&](const ir::Stmt& inner) { found = found || inner.is(StmtKind::wait); });
    return found;
}

bool covers_enum(const ir::Stmt& choice) {
    const ir::Type& type = *choice.expressions[0].type;
    if (!type.is(ir::TypeKind::enumeration)) return false;
    std::unordered_set<std::int64_t> listed;
    for (const ir::Stmt& arm : choice.bodies) {
        for (const ir::Expr& value : arm.expressions) listed.insert(ir::known_integer(value));
    }
    return std::ranges::all_of(type.members,
                               [&](const ir::EnumMember& member) { return listed.contains(member.value); });
}

bool can_complete(const ir::Stmt& statement, Paths paths) {
    if (ir::is_jump(statement)) return false;
    if (is_broken_out_of(statement)) return true;
    const auto arm_completes = [&](const ir::Stmt& arm) { return compiler::can_complete(arm.bodies, paths); };
    const bool has_default =
        std::ranges::any_of(statement.bodies, [](const ir::Stmt& arm) { return arm.expressions.empty(); });
    switch (statement.kind) {
        case StmtKind::evaluate: return !statement.expressions[0].is_builtin("fault");
        case StmtKind::block: return arm_completes(statement);
        case StmtKind::loop: return !statement.expressions.empty();
        case StmtKind::if_else: return !has_default || std::ranges::any_of(statement.bodies, arm_completes);
        case StmtKind::switch_on:
            return !(has_default || (paths == Paths::written && covers_enum(statement))) ||
                   std::ranges::any_of(statement.bodies, arm_completes);
        default: return true;
    }
}

}  // namespace

bool can_complete(const ir::Block& statements, Paths paths) {
    bool is_reached = true;
    for (const ir::Stmt& statement : statements) {
        is_reached = is_reached || (paths == Paths::from_any_wait && has_wait(statement));
        is_reached = is_reached && can_complete(statement, paths);
    }
    return is_reached;
}

}  // namespace migoi::compiler
