// Gives every declaration its symbol.
#include <algorithm>

#include "compiler/check/checker.hpp"
#include "compiler/script_libraries.hpp"

namespace migoi::compiler {
namespace {

using Decl = ast::Decl;
using ir::TypeKind;

bool is_type(const Symbol& symbol) { return symbol.kind == Symbol::Kind::type || symbol.kind == Symbol::Kind::model; }

/// Whether two declarations of one name can stand together.
bool can_share_name(const Symbol& left, const Symbol& right) {
    if (left.kind == Symbol::Kind::track && right.kind == Symbol::Kind::track) return true;
    if (left.routine != nullptr && right.routine != nullptr)
        return left.owner != right.owner || !have_same_parameters(*left.routine, *right.routine);
    return left.kind == Symbol::Kind::state && right.kind == Symbol::Kind::state && left.owner != right.owner;
}

}  // namespace

bool have_same_parameters(const ir::Routine& left, const ir::Routine& right) {
    const auto is_same = [](const ir::Local* a, const ir::Local* b) {
        return a->type == b->type && !a->type->is(TypeKind::error);
    };
    return std::ranges::equal(left.declared_parameters(), right.declared_parameters(), is_same);
}

bool has_broken_parameter(const ir::Routine& routine) {
    return std::ranges::any_of(routine.declared_parameters(),
                               [](const ir::Local* parameter) { return parameter->type->is(TypeKind::error); });
}

void Checker::declare_unit(std::uint32_t unit) {
    const bool comes_with_migoi = units[unit].is_library && !units[unit].is_pattern;
    program.files.push_back({.path = sources[units[unit].source].path(),
                             .name = units[unit].name,
                             .text_hash = comes_with_migoi ? 0 : units[unit].text_hash,
                             .index = unit,
                             .is_translated = units[unit].is_pattern,
                             .membership = units[unit].membership});
    for (const Decl& decl : units[unit].declarations) {
        if (Symbol& symbol = declare(decl, {unit}); !symbols.add_top_level(symbol)) refuse_overload(symbol);
    }
}

Symbol& Checker::declare(const Decl& decl, const Where& where) {
    Symbol& symbol = symbols.make({.decl = &decl, .unit = where.unit, .owner = where.model});
    ir::File& file = program.files[where.unit];
    ir::Model* owner = where.model != nullptr ? where.model->model : nullptr;
    if (decl.kind == Decl::Kind::variable && owner != nullptr && !decl.has(Decl::is_static) &&
        !decl.variable.is_const) {
        symbol.kind = Symbol::Kind::variable;
        symbol.variable = &owner->variables.emplace_back(
            ir::Field{decl.name.text, build.type(TypeKind::error), 0, decl.comments, decl.has(Decl::is_export)});
    } else if (decl.kind == Decl::Kind::variable) {
        symbol.kind = Symbol::Kind::global;
        symbol.global = &file.globals.emplace_back(ir::Global{.name = decl.name.text,
                                                              .type = build.type(TypeKind::error),
                                                              .file = &file,
                                                              .model = owner,
                                                              .span = decl.name.span,
                                                              .is_const = decl.variable.is_const,
                                                              .comments = decl.comments});
    } else if (decl.kind == Decl::Kind::function || decl.kind == Decl::Kind::task) {
        symbol.kind = Symbol::Kind::routine;
    } else if (decl.kind == Decl::Kind::state || decl.kind == Decl::Kind::track) {
        symbol.kind = decl.kind == Decl::Kind::state ? Symbol::Kind::state : Symbol::Kind::track;
    } else if (decl.kind == Decl::Kind::model) {
        symbol.kind = Symbol::Kind::model;
        ir::Model& model = program.model_storage.emplace_back(ir::Model{
            .name = decl.name.text, .file = &file, .is_debug = decl.has(Decl::is_debug), .comments = decl.comments});
        symbol.model = scopes_by_model_[&model] = &model_scopes_.emplace_back(ModelScope{&model, &symbol});
        declare_members(*symbol.model, decl.members);
    }
    return symbol;
}

void Checker::declare_members(ModelScope& scope, const std::vector<Decl>& members) {
    for (const Decl& decl : members) {
        if (decl.kind == Decl::Kind::handler || decl.kind == Decl::Kind::init) continue;
        Symbol& symbol = declare(decl, {scope.symbol->unit, &scope});
        scope.in_order.push_back(&symbol);
        if (Symbols& namesakes = scope.members[decl.name.text]; namesakes.size() < max_overloads) {
            namesakes.push_back(&symbol);
        } else {
            refuse_overload(symbol);
        }
        if (decl.kind == Decl::Kind::state) symbols.add_state(symbol);
        if (decl.kind == Decl::Kind::track) declare_members(scope, decl.members);
    }
}

/// For a symbol that its table has no room for. Anything but a routine or a track is reported as a duplicate.
void Checker::refuse_overload(const Symbol& symbol) {
    if (symbol.kind != Symbol::Kind::routine && symbol.kind != Symbol::Kind::track) return;
    diagnostics.error(Code::too_large, symbol.decl->name.span, "`{}` has more than {} {}", symbol.name(), max_overloads,
                      symbol.kind == Symbol::Kind::track ? "blocks in this model" : "overloads");
}

void Checker::declare_aliases(std::uint32_t unit) {
    std::unordered_map<std::string, const ast::Import*> seen;
    for (const ast::Import& import : units[unit].imports) {
        if (!import.unit || !units[*import.unit].is_pattern || import.alias.text.empty()) continue;
        const auto [earlier, is_new] = seen.emplace(import.alias.text, &import);
        if (!is_new && earlier->second->unit != import.unit)
            report_duplicate(import.alias, earlier->second->alias.span);
        for (const Symbol* other : symbols.declared_in(unit, import.alias.text))
            report_duplicate(other->decl->name, import.alias.span);
        for (Symbol* task : symbols.declared_in(*import.unit, std::string(ast::pattern_task)))
            symbols.add_alias(unit, import.alias.text, *task);
    }
    for (const ast::Borrowed& borrowed : units[unit].borrowed) {
        const std::span<Symbol* const> namesakes = symbols.declared_in(borrowed.unit, borrowed.name);
        if (borrowed.overload < namesakes.size())
            symbols.add_alias(unit, borrowed.alias, *namesakes[borrowed.overload]);
    }
}

/// A type goes by its own name, unless a type that has a better claim does. Every translated pattern declares the same
/// ones, whose names in a save must not depend on how many patterns the game has.
std::string Checker::unique_name(const Symbol& symbol) const {
    const auto has_claim = [&](const Symbol* other) { return !other->is_private() && !units[other->unit].is_library; };
    const Membership& home = units[symbol.unit].membership;
    const auto is_rival = [&](const Symbol* other) {
        return other != &symbol && is_type(*other) && units[other->unit].membership.module <= home.module;
    };
    // An add-on cannot see its rivals in other add-ons. The game finds an `extern` by its name.
    const bool may_have_unseen_rival = home.is_add_ons_own() && !symbol.decl->has(Decl::is_extern);
    const bool yields = !has_claim(&symbol) && (may_have_unseen_rival || units[symbol.unit].is_pattern ||
                                                std::ranges::any_of(symbols.declared_as(symbol.name()), is_rival));
    return yields || program.types.named(symbol.name()) != nullptr ? units[symbol.unit].name + ":" + symbol.name()
                                                                   : symbol.name();
}

void Checker::declare_types() {
    for (Symbol& symbol : symbols.all()) {
        if (!is_type(symbol)) continue;
        ir::File& file = program.files[symbol.unit];
        ir::Type type{.name = unique_name(symbol), .declared_name = symbol.name(), .file = &file};
        if (symbol.kind == Symbol::Kind::model) {
            ir::Model& model = *symbol.model->model;
            model.instance = &program.types.add({.kind = TypeKind::instance,
                                                 .name = "instance of " + type.name,
                                                 .size = sizeof(void*),
                                                 .alignment = alignof(void*),
                                                 .model = &model});
            model.handle = &program.types.add({.kind = TypeKind::handle,
                                               .name = type.name,
                                               .size = sizeof(Entity),
                                               .alignment = alignof(Entity),
                                               .model = &model});
            continue;
        }
        const bool is_enum = symbol.decl->kind == Decl::Kind::enumeration;
        type.kind = is_enum ? TypeKind::enumeration : TypeKind::structure;
        type.size = type.alignment = is_enum ? sizeof(std::int32_t) : 1;
        type.is_event = symbol.decl->kind == Decl::Kind::event;
        type.comments = symbol.decl->comments;
        type.is_extern = symbol.decl->has(Decl::is_extern);
        symbol.type = symbol.decl->kind == Decl::Kind::component ? &add_component(std::move(type))
                                                                 : &program.types.add(std::move(type));
        file.types.push_back(symbol.type);
        type_symbols_[symbol.type] = &symbol;
    }
}

ir::Routine& Checker::add_routine(ir::RoutineKind kind, const Where& where, const std::string& name, Span span) {
    ir::File& file = program.files[where.unit];
    ir::Model* model = where.model != nullptr ? where.model->model : nullptr;
    if (spare_routines_.empty()) spare_routines_.push_back(&program.routine_storage.emplace_back());
    ir::Routine& routine = *spare_routines_.back();
    spare_routines_.pop_back();
    routine.kind = kind;
    routine.key = model != nullptr ? model->handle->name + "." + name : name;
    routine.stack_name = model != nullptr ? model->name + "." + name : name;
    routine.name = name;
    routine.file = &file;
    routine.span = span;
    routine.line = line_of(span);
    routine.model = model;
    routine.has_self = model != nullptr;
    routine.is_debug = where.is_debug;
    routine.result = build.type(TypeKind::nothing);
    file.routines.push_back(&routine);
    return routine;
}

void Checker::report_duplicates(const Symbol& symbol) {
    const auto is_shared = [&](const Symbol* any) { return !any->is_private() && !units[any->unit].is_library; };
    const Symbols members = symbol.owner != nullptr ? symbol.owner->find(symbol.name()) : Symbols{};
    std::span<Symbol* const> rivals = members;
    if (symbol.owner == nullptr)
        rivals =
            is_shared(&symbol) ? symbols.declared_as(symbol.name()) : symbols.declared_in(symbol.unit, symbol.name());
    bool is_past_itself = false;
    for (const Symbol* other : rivals) {
        is_past_itself = is_past_itself || other == &symbol;
        const bool is_earlier = !is_past_itself || other->owner != symbol.owner;
        const bool can_clash =
            symbol.owner != nullptr || other->unit == symbol.unit || (is_shared(other) && is_shared(&symbol));
        if (other == &symbol || !can_clash) continue;
        if (is_earlier && !can_share_name(symbol, *other))
            return report_duplicate(symbol.decl->name, other->decl->name.span);
        if (symbol.routine != nullptr && other->routine != nullptr && other->owner == symbol.owner)
            symbol.routine->is_overloaded = true;
    }
}

void Checker::report_duplicate(const ast::Name& name, Span earlier) {
    diagnostics.error(Code::duplicate, name.span, "`{}` is already declared", name.text)
        .note(earlier, "here")
        .help(earlier.file != name.span.file ? "rename one, or make it `private` if it is not a member" : "");
}

bool Checker::wants_suggestion(const std::string& name, std::uint32_t unit) {
    return diagnostics.wants_suggestions() && !symbols.may_be_lost(name, unit);
}

void Checker::report_unknown(Code code, std::string_view what, const ast::Name& name, const Where& where,
                             std::vector<std::string> candidates) {
    if (symbols.may_be_lost(name.text, where.unit)) return;
    const Symbols visible = symbols.find(name.text, where.unit);
    if (!visible.empty()) {
        diagnostics.error(code, name.span, "`{}` is not a {}", name.text, what)
            .note(visible.front()->decl->name.span, "it is declared here");
        return;
    }
    for (const Symbol* hidden : symbols.declared_as(name.text)) {
        const ast::Unit& unit = units[hidden->unit];
        if (unit.is_library) continue;
        diagnostics
            .error(Code::not_accessible, name.span, "`{}` is {}", name.text,
                   hidden->is_private() ? "private to another file" : "in a file that this one does not import")
            .note(hidden->decl->name.span, "it is declared here")
            .help(hidden->is_private() ? "" : fmt::format("add `import \"{}\";`", unit.name));
        return;
    }
    const bool suggests = diagnostics.wants_suggestions();
    Diagnostic& error = diagnostics.error(code, name.span, "there is no {} named `{}`", what, name.text);
    if (const std::string_view library = suggests ? library_that_declares(name.text) : ""; !library.empty()) {
        error.help(fmt::format("add `import \"{}\";`", library));
        return;
    }
    if (suggests) symbols.add_visible_names(where.unit, candidates);
    error.suggest(name.text, candidates);
}

}  // namespace migoi::compiler
