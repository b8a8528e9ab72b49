#include "compiler/check/body.hpp"
#include "compiler/check/direct.hpp"

namespace migoi::compiler {

using ast::Decl;
using ir::Expr;
using ir::TypeKind;

Where Checker::where_of(const Symbol& symbol) {
    return {
        symbol.unit, symbol.owner,
        symbol.decl->has(Decl::is_debug | Decl::is_test) || (symbol.owner != nullptr && symbol.owner->model->is_debug)};
}

bool Checker::resolve(Symbol& symbol, Span use) {
    // Each declaration on the way takes about as much of the stack as this many operators.
    constexpr std::uint32_t weight = 3;
    if (symbol.progress == Symbol::Progress::done) return true;
    if (symbol.progress == Symbol::Progress::working) {
        const bool is_type = symbol.kind == Symbol::Kind::type;
        diagnostics
            .error(Code::cycle, use, "`{}` {}", symbol.name(), is_type ? "would contain itself" : "depends on itself")
            .help(is_type ? fmt::format("a `{}[]` can hold more of its kind", symbol.name()) : "");
        return false;
    }
    if (depth > max_check_depth) {
        diagnostics
            .error(Code::too_deep, use, "`{}` ends too long a chain of declarations that need later ones",
                   symbol.name())
            .help("declare it earlier");
        return false;
    }
    symbol.progress = Symbol::Progress::working;
    depth += weight;
    if (symbol.kind == Symbol::Kind::type)
        symbol.type->is(TypeKind::enumeration) ? resolve_enum(symbol) : resolve_struct(symbol);
    if (symbol.decl->kind == Decl::Kind::component) check_component(symbol);
    if (symbol.kind == Symbol::Kind::global) resolve_global(symbol);
    if (symbol.kind == Symbol::Kind::variable) resolve_variable(symbol);
    if (symbol.kind == Symbol::Kind::routine) resolve_signature(symbol);
    depth -= weight;
    symbol.progress = Symbol::Progress::done;
    return true;
}

Expr Checker::constant(const ast::Expr& source, const ir::Type* type, const Where& where, bool must_be_known) {
    if (where.body != nullptr) return where.body->constant(source, type, must_be_known);
    ir::Routine scratch{.file = &program.files[where.unit], .result = build.type(TypeKind::nothing)};
    return BodyChecker(*this, scratch, where).constant(source, type, must_be_known);
}

void Checker::resolve_global(Symbol& symbol) {
    ir::Global& global = *symbol.global;
    const ast::Variable& variable = symbol.decl->variable;
    Where where = where_of(symbol);
    const ir::Type* declared = variable.type ? value_type(*variable.type, where) : nullptr;
    if (declared != nullptr && !global.is_const) {
        global.type = declared;
        symbol.progress = Symbol::Progress::done;
    }
    // Every configuration has the same variables, so even a debug model's are set by code that is not `debug`.
    where.is_debug = false;
    ir::Routine& routine = add_initialiser(symbol, where);
    routine.has_self = false;

    Expr value = BodyChecker(*this, routine, where).initial_value(variable, declared);
    global.type = declared != nullptr ? declared : value.type;
    global.initial = expansion.literal_of(value, variable.name.span);
    global.known = global.is_const ? value.known : std::nullopt;
    if (global.is_const && (value.is(ir::ExprKind::text) || value.is_error())) symbol.values.emplace_back(value);
    if (global.known || ir::is_zero(value)) return;
    routine.body = ir::list(ir::assign(ir::read(&global), std::move(value)), ir::statement(ir::StmtKind::return_from));
    global.initialiser = global.file->routines.emplace_back(&routine);
}

void Checker::resolve_variable(Symbol& symbol) {
    const ast::Variable& variable = symbol.decl->variable;
    const ir::Type* declared = variable.type ? value_type(*variable.type, where_of(symbol)) : nullptr;
    if (declared != nullptr) {
        symbol.variable->type = declared;
        symbol.progress = Symbol::Progress::done;
    }
    if (symbol.owner->model->defaults == nullptr) return;
    ir::Routine& routine = add_initialiser(symbol, where_of(symbol));
    Expr value = BodyChecker(*this, routine, where_of(symbol)).initial_value(variable, declared);
    if (declared == nullptr) symbol.variable->type = value.type;
    const Expr self = ir::make(ir::ExprKind::self, routine.model->instance);
    if (std::optional<core::Literal> literal = expansion.literal_of(value, variable.name.span)) {
        symbol.variable->initial = std::move(*literal);
        symbol.values.emplace_back(std::move(value));
    } else {
        routine.body = ir::list(ir::assign(ir::field_of(self, symbol.variable), std::move(value)),
                                ir::statement(ir::StmtKind::return_from));
        symbol.variable->initialiser = routine.file->routines.emplace_back(&routine);
    }
}

/// It is not among its file's routines until it turns out to be needed.
ir::Routine& Checker::add_initialiser(const Symbol& symbol, const Where& where) {
    ir::Routine& routine = add_routine(ir::RoutineKind::function, where, symbol.name(), symbol.decl->name.span);
    routine.file->routines.pop_back();
    routine.key = key_prefix(symbol) + routine.key + "=";
    routine.stack_name = "the initial value of " + routine.stack_name;
    routine.name = "initialise_" + symbol.name();
    return routine;
}

std::string Checker::key_prefix(const Symbol& symbol) const {
    const bool is_local = symbol.owner == nullptr && (symbol.is_private() || units[symbol.unit].is_library);
    return is_local ? units[symbol.unit].name + ":" : "";
}

void Checker::resolve_signature(Symbol& symbol) {
    const Decl& decl = *symbol.decl;
    const Where where = where_of(symbol);
    ir::Routine& routine =
        add_routine(decl.kind == Decl::Kind::task ? ir::RoutineKind::task : ir::RoutineKind::function, where,
                    symbol.name(), decl.name.span);
    symbol.routine = &routine;
    routine.comments = decl.comments;
    routine.has_self = routine.has_self && !decl.has(Decl::is_static);
    routine.is_extern = decl.has(Decl::is_extern) && !routine.can_wait();
    routine.is_pure = decl.has(Decl::is_pure);
    if (decl.result) routine.result = resolve_type(*decl.result, where);
    for (const ast::Variable& parameter : decl.parameters) resolve_parameter(symbol, parameter);
    if (decl.parameters.size() > core::max_parameters) {
        diagnostics
            .error(Code::too_large, decl.name.span, "`{}` has more than {} parameters", symbol.name(),
                   core::max_parameters)
            .help("pass a struct");
    }
    const std::string signature = ir::signature_of(routine);
    const std::string parameters = signature.substr(routine.result->name.size() + 1 + routine.name.size());
    const std::string home = key_prefix(symbol) + routine.key.substr(0, routine.key.size() - routine.name.size());
    routine.key = home + routine.name + parameters;
    if (!decl.comments.was.empty()) routine.old_key = home + decl.comments.was + parameters;
    routine.is_private = symbol.is_private();
    if (decl.has(Decl::is_test) && units[symbol.unit].is_root) program.tests.push_back(&routine);
    if (units[symbol.unit].is_pattern && symbol.name() == ast::pattern_task) routine.stack_name = routine.file->name;
    if (units[symbol.unit].is_pattern && symbol.name().starts_with(ast::named_pattern_prefix))
        routine.stack_name = symbol.name().substr(ast::named_pattern_prefix.size());
    apply_header(decl, routine, diagnostics);
    if (decl.has(Decl::is_extern) && routine.can_wait()) resolve_extern_task(symbol);
    if (decl.body) bodies_.push_back({&routine, &decl, where});
}

void Checker::resolve_parameter(Symbol& symbol, const ast::Variable& parameter) {
    ir::Routine& routine = *symbol.routine;
    const ir::Type* type = parameter.type ? value_type(*parameter.type, where_of(symbol)) : build.type(TypeKind::error);
    ir::Local* local = routine.parameters.emplace_back(routine.add_local(
        parameter.name.text, type, parameter.is_inout ? ir::Local::Kind::inout : ir::Local::Kind::parameter));
    local->is_read_only = !parameter.is_inout;
    local->was = parameter.was;
    if (recorder != nullptr && !symbol.decl->body) recorder->local(parameter.name.span, parameter.name, *local);
    if (parameter.is_inout && (routine.can_wait() || parameter.value)) {
        diagnostics
            .error(
                Code::bad_modifier, parameter.name.span, "{}",
                routine.can_wait() ? "a task cannot take an `inout` parameter" : "an `inout` parameter has no default")
            .help(routine.can_wait() ? "return the new value" : "");
    }
    if (!parameter.value && !symbol.values.empty() && symbol.values.back()) {
        diagnostics.error(Code::expected, parameter.name.span, "`{}` needs a default, like the parameter before it",
                          parameter.name.text);
    }
    symbol.values.push_back(parameter.value ? std::optional(constant(*parameter.value, type, where_of(symbol)))
                                            : std::nullopt);
}

}  // namespace migoi::compiler
