#include "compiler/ir/effects.hpp"

#include <algorithm>
#include <numeric>

namespace migoi::compiler::ir {
namespace {

namespace effect = core::effect;

/// Any call may pass the limit on depth, if only through the size of the callee's locals.
constexpr core::Effects effects_of_any_call = effect::calls | effect::faults;

/// Stands for `effect::writes` where only code that is built later might.
constexpr core::Effects may_come_to_write = 1U << 15;
constexpr core::Effects effects_of_replaceable_call = (effect::anything & ~effect::writes) | may_come_to_write;

/// See `may_see_arrays`. The game may, in whatever it does for a script, and so may a `defer` after a fault.
constexpr core::Effects sees_arrays = 1U << 14;

/// Whether the code that a call runs may be built later than the caller, or built again without it.
bool is_replaceable(const Expr& call, const Routine& caller) {
    if (!call.is(ExprKind::call) || call.routine->is_extern) return false;
    return (call.flag && call.routine->is_open()) ||
           call.routine->file->membership.module != caller.file->membership.module;
}

bool contains(const std::vector<const Local*>& locals, const Local* local) {
    return std::ranges::binary_search(locals, local);
}

void insert(std::vector<const Local*>& locals, const Local* local) {
    const auto place = std::ranges::lower_bound(locals, local);
    if (place == locals.end() || *place != local) locals.insert(place, local);
}

void forget(std::vector<const Local*>& locals, const Local* local) {
    const auto place = std::ranges::lower_bound(locals, local);
    if (place != locals.end() && *place == local) locals.erase(place);
}

core::Effects own_effects(const Expr& expression) {
    switch (expression.kind) {
        case ExprKind::global: return expression.global->is_const ? effect::pure : effect::reads;
        case ExprKind::field: return expression.operands[0].type->is(TypeKind::instance) ? effect::reads : effect::pure;
        case ExprKind::index: return expression.flag ? effect::pure : effect::faults;
        case ExprKind::body: return expression.flag ? effect::reads : effect::reads | effect::faults;
        case ExprKind::component:
        case ExprKind::instance: return effect::reads | effect::faults;
        case ExprKind::concat: return effect::reads;
        case ExprKind::new_task: return effect::reads | effect::faults;
        case ExprKind::call:
        case ExprKind::builtin: return callee_effects(expression);
        default: return effect::pure;
    }
}

core::Effects extern_effects(const Routine& routine) {
    if (routine.is_pure) return effect::reads | effect::faults;
    return routine.is_debug ? effect::reads | effect::faults | effect::prints : effect::anything;
}

bool shows_arrays(const Expr& expression) {
    if (expression.is(ExprKind::call)) return expression.is_replaceable || expression.routine->is_extern;
    if (expression.is(ExprKind::builtin)) return (expression.builtin->effects & (effect::calls | effect::prints)) != 0;
    if (expression.is(ExprKind::new_task)) return true;
    return expression.type->is_managed && &root_of(expression) == &expression && is_in_world(expression) &&
           holds_array(*expression.type);
}

void summarise(const Expr& expression, Summary& summary) {
    if (shows_arrays(expression)) summary.effects |= sees_arrays;
    if (!expression.is(ExprKind::call)) {
        summary.effects |= own_effects(expression);
    } else {
        summary.effects |= expression.is_replaceable ? effects_of_replaceable_call : effects_of_any_call;
        if (expression.routine->is_extern) summary.effects |= extern_effects(*expression.routine);
    }
    for (std::size_t i = 0; i < expression.operands.size(); ++i) {
        if (is_inout(expression, i) && is_in_world(expression.operands[i])) summary.effects |= effect::writes;
    }
    if (Routine* used = expression.routine) {
        const bool passes_me = !used->has_self && expression.operands[0].is(ExprKind::me);
        summary.uses.push_back({used, expression.is(ExprKind::call), passes_me});
    }
    if (expression.global != nullptr && expression.global->initialiser != nullptr)
        summary.initialisers.push_back(expression.global->initialiser);
}

}  // namespace

void Footprint::add(const Footprint& other) {
    effects |= other.effects;
    for (const Local* local : other.reads) insert(reads, local);
    for (const Local* local : other.writes) insert(writes, local);
}

void Footprint::add(const Expr& expression) {
    if (expression.known) return;
    const bool is_trusted = trusts_callees && expression.is(ExprKind::call);
    effects |= is_trusted ? static_cast<core::Effects>(expression.routine->effects | effects_of_any_call)
                          : own_effects(expression);
    if (expression.is(ExprKind::local)) insert(reads, expression.local);
    for (const Stmt& statement : expression.statements.or_empty()) add(statement);
    for (std::size_t i = 0; i < expression.operands.size(); ++i) {
        add(expression.operands[i]);
        if (is_inout(expression, i)) add_write(expression.operands[i]);
    }
    // A sequence's own locals are gone once it has given its value.
    for (const Stmt& statement : expression.statements.or_empty()) {
        forget(reads, statement.local);
        forget(writes, statement.local);
    }
}

void Footprint::add(const Stmt& statement) {
    if (statement.is(StmtKind::loop)) effects |= effect::faults;
    if (is_store(statement)) add_write(statement.expressions[0]);
    for (const Expr& expression : statement.expressions) add(expression);
    for (const Stmt& inner : statement.bodies) add(inner);
}

void Footprint::add_write(const Expr& place) {
    if (is_in_world(place)) effects |= effect::writes;
    if (const Expr& root = root_of(place); root.is(ExprKind::local)) insert(writes, root.local);
}

bool Footprint::mentions(const Local* local) const { return contains(reads, local) || contains(writes, local); }

bool Footprint::disturbs(const Footprint& other) const {
    if (has(effect::writes) && other.has(effect::reads | effect::writes)) return true;
    return std::ranges::any_of(writes, [&](const Local* local) { return other.mentions(local); });
}

bool Footprint::conflicts_with(const Footprint& other) const {
    constexpr core::Effects visible = effect::writes | effect::faults | effect::prints;
    // A `defer` can see what a local held at a fault.
    const auto is_visible = [&](const Footprint& side) {
        return side.has(visible) || std::ranges::any_of(side.writes, &Local::is_captured);
    };
    return disturbs(other) || other.disturbs(*this) || (is_visible(*this) && is_visible(other));
}

bool is_inout(const Expr& call, std::size_t index) {
    if (call.is(ExprKind::builtin)) return call.builtin->parameters[index].passing == core::Passing::inout;
    if (!call.is(ExprKind::call)) return false;
    const std::size_t hidden = call.operands.size() - call.routine->parameters.size();
    return index >= hidden && call.routine->parameters[index - hidden]->kind == Local::Kind::inout;
}

bool holds_array(const Type& type) {
    if (!type.is_managed || type.is(TypeKind::array) || type.is(TypeKind::map)) return type.is_managed;
    if (type.is(TypeKind::fixed_array)) return holds_array(*type.element);
    return std::ranges::any_of(type.fields, [](const Field& field) { return holds_array(*field.type); });
}

bool may_see_arrays(const Expr& call) { return shows_arrays(call) || (call.routine->effects & sees_arrays) != 0; }

core::Effects callee_effects(const Expr& call) {
    if (call.is(ExprKind::builtin)) return call.builtin->effects;
    const bool is_unknown = call.is_replaceable || (call.routine->effects & may_come_to_write) != 0;
    return is_unknown ? effect::anything : call.routine->effects | effects_of_any_call;
}

void summarise(Routine& routine) {
    Summary& summary = routine.summary = {};
    const auto on_statement = [&](const Stmt& statement) {
        if (statement.is(StmtKind::loop) || statement.is(StmtKind::defer)) summary.effects |= effect::faults;
        if (statement.is(StmtKind::defer)) summary.effects |= sees_arrays;
        if (is_store(statement) && is_in_world(statement.expressions[0])) summary.effects |= effect::writes;
    };
    std::ptrdiff_t mentions_of_me = 0;
    walk(routine.body, on_statement, [&](Expr& expression) {
        expression.is_replaceable = is_replaceable(expression, routine);
        mentions_of_me += expression.is(ExprKind::me) ? 1 : 0;
        summarise(expression, summary);
    });
    summary.reads_me = mentions_of_me > std::ranges::count(summary.uses, true, &Summary::Use::passes_me);
}

std::vector<Edge> call_edges(const Program& program, const std::vector<std::uint32_t>& roots) {
    std::vector<Edge> edges;
    Reach reach(program.routines.size());
    for (const std::uint32_t root : roots) reach.add(root);
    reach.visit_all([&](std::uint32_t index) {
        const Routine* routine = program.routines[index];
        const auto add = [&](const Routine* other) {
            edges.push_back({routine->index, other->index});
            reach.add(other->index);
        };
        std::ranges::for_each(routine->overriders, add);
        std::ranges::for_each(routine->defers, add, &Defer::routine);
        for (const Summary::Use& use : routine->summary.uses) {
            if (use.is_call && !use.routine->is_extern) add(use.routine);
        }
    });
    return edges;
}

std::vector<const Routine*> infer_effects(Program& program) {
    std::vector<std::uint32_t> all(program.routines.size());
    std::iota(all.begin(), all.end(), 0U);
    return infer_effects(program, all);
}

std::vector<const Routine*> infer_effects(Program& program, const std::vector<std::uint32_t>& roots) {
    for (Routine* routine : program.externs) routine->effects = extern_effects(*routine);
    const Graph graph(program.routines.size(), call_edges(program, roots));
    std::vector<core::Effects> inferred(graph.size(), effect::pure);
    std::vector<const Routine*> changed;
    for_each_component(graph, roots, [&](Nodes component) {
        core::Effects effects = effect::pure;
        for (const std::uint32_t member : component) {
            effects |= program.routines[member]->summary.effects;
            for (const std::uint32_t callee : graph[member]) effects |= inferred[callee];
        }
        for (const std::uint32_t member : component) {
            inferred[member] = effects;
            if (std::exchange(program.routines[member]->effects, effects) != effects)
                changed.push_back(program.routines[member]);
        }
    });
    return changed;
}

}  // namespace migoi::compiler::ir
