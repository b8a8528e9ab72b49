// The rules that need every routine's effects.
#include <algorithm>

#include "compiler/check/checker.hpp"
#include "compiler/ir/effects.hpp"

namespace migoi::compiler {
namespace {

Span first_span(const ir::Stmt& statement) {
    std::optional<Span> first;
    ir::walk_expressions(statement, [&](const ir::Expr& expression) {
        if (!first && expression.span.end != 0) first = expression.span;
    });
    return first.value_or(Span{});
}

/// Outside models, a test is the only task that is `debug` code.
bool is_in_test(const ir::Routine& routine) {
    if (routine.outer != nullptr) return is_in_test(*routine.outer);
    return routine.is_debug && routine.model == nullptr && routine.can_wait();
}

/// Adds to the call graph the initialiser of each variable that a routine mentions.
void add_variable_edges(const ir::Routine& routine, std::vector<ir::Edge>& edges) {
    bool is_own_target = true;
    for (const ir::Routine* initialiser : routine.summary.initialisers) {
        if (initialiser != &routine || !std::exchange(is_own_target, false))
            edges.push_back({routine.index, initialiser->index});
    }
}

}  // namespace

void Checker::check_purity(const ir::Routine& routine) {
    constexpr std::string_view advice = "move the change out of it; an `extern` that only reads is declared `pure`";
    ir::walk_statements(routine.body, [&](const ir::Stmt& statement) {
        const bool is_filter = routine.kind == ir::RoutineKind::filter && statement.is(ir::StmtKind::return_from);
        // A test never runs without its asserts.
        if (!is_filter && (!statement.is(ir::StmtKind::debug_only) || is_in_test(routine))) return;
        ir::Footprint footprint{.trusts_callees = true};
        footprint.add(statement);
        if (!footprint.changes_anything()) return;
        if (is_filter) {
            diagnostics.error(Code::bad_wait, routine.span, "the `if` of a wait may not change anything")
                .help(std::string(advice));
        } else {
            diagnostics
                .error(Code::bad_debug, first_span(statement),
                       "asserts and `debug` calls are left out of the final configuration, so they may not change "
                       "anything")
                .help(std::string(advice));
        }
    });
}

void Checker::order_initialisers() {
    program.initialisers.clear();
    std::vector<std::uint32_t> roots;
    std::unordered_map<std::uint32_t, const ir::Global*> initialised_by;
    for (const ir::File& file : program.files) {
        for (const ir::Global& global : file.globals) {
            if (global.initialiser != nullptr) initialised_by[roots.emplace_back(global.initialiser->index)] = &global;
        }
    }
    std::vector<ir::Edge> edges = ir::call_edges(program, roots);
    ir::Reach reach(program.routines.size());
    for (const std::uint32_t root : roots) reach.add(root);
    for (const ir::Edge edge : edges) reach.add(edge.to);
    reach.visit_all([&](std::uint32_t routine) { add_variable_edges(*program.routines[routine], edges); });
    const ir::Graph graph(program.routines.size(), edges);
    ir::for_each_component(graph, roots, [&](ir::Nodes component) {
        const auto first =
            std::ranges::find_if(component, [&](std::uint32_t member) { return initialised_by.contains(member); });
        if (first == component.end()) return;
        program.initialisers.push_back(program.routines[*first]);
        if (component.size() == 1 && std::ranges::count(graph[*first], *first) == 0) return;
        const ir::Global& global = *initialised_by[*first];
        Diagnostic& error =
            diagnostics.error(Code::cycle, global.span, "the initial value of `{}` depends on itself", global.name);
        const ir::Routine& next =
            *program.routines[component[(static_cast<std::size_t>(first - component.begin()) + 1) % component.size()]];
        if (component.size() > 1) error.note(next.span, "through this");
    });
}

}  // namespace migoi::compiler
