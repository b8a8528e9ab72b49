// What a debugger is asked to work out, as the body of a function whose parameters are the locals that it mentions.
#include "compiler/check/body.hpp"
#include "compiler/ir/effects.hpp"

namespace migoi::compiler {
namespace {

/// Whether a store there can free a string, array or map, or move the entries of a map.
bool store_may_free(const ir::Expr& place) {
    for (const ir::Expr* at = &place; at != &ir::root_of(place); at = at->operands.data()) {
        if (at->operands[0].type->is(ir::TypeKind::map)) return true;
    }
    return place.type->is_managed;
}

/// Other than by its own stores.
bool watch_changes_anything(const ir::Block& statements) {
    return std::ranges::any_of(statements, [](const ir::Stmt& statement) {
        ir::Footprint footprint{.trusts_callees = true};
        for (const ir::Expr& expression : statement.expressions) footprint.add(expression);
        return footprint.changes_anything() || watch_changes_anything(statement.bodies);
    });
}

}  // namespace

void BodyChecker::check_watch(const ast::Expr& source, Watched watched) {
    ir::Routine& own = routine();
    line_ = own.line;
    const Expansion expansion_before = checker_.expansion;
    own.body = gather([&] {
        for (ir::Local& local : own.locals) bind({{local.name, {}}, &local});
        Expr result = watched == Watched::assignment
                          ? assign_and_keep(source)
                          : (watched == Watched::condition ? condition(source) : expression(source));
        const bool is_void = result.type->is(ir::TypeKind::nothing);
        if (!is_void) result = conversions_.settle(std::move(result));
        own.result = result.type;
        emit(ir::statement(is_void ? ir::StmtKind::evaluate : ir::StmtKind::return_from, ir::list(std::move(result))));
        if (is_void) emit(ir::statement(ir::StmtKind::return_from));
    });
    checker_.expansion = expansion_before;
    if (diagnostics_.error_count() == 0 && watch_changes_anything(own.body)) {
        diagnostics_.error(Code::bad_debug, source.span, "this would change the world or a variable")
            .help("the debugger changes things only by a plain assignment");
    }
}

/// Gives the variable's old value if the assignment may free a part of it.
ir::Expr BodyChecker::assign_and_keep(const ast::Expr& source) {
    const Expr place = target(source.operands[0]);
    if (place.is_error()) return error(source.span);
    Expr kept = store_may_free(place) ? hold(ir::root_of(place), "kept") : build_.nothing();
    assignment(source);
    return kept;
}

}  // namespace migoi::compiler
