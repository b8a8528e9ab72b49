// Inheritance: bases, overrides, and the states, tracks and handlers that a model ends up with.
#include <algorithm>

#include <migoi/detail/world_state.hpp>

#include "compiler/check/checker.hpp"

namespace migoi::compiler {
namespace {

using ast::Decl;
using ir::Expr;
using ir::RoutineKind;
using ir::TypeKind;

void report_missing_override(Diagnostics& diagnostics, const Decl& decl, Span replaced) {
    diagnostics.error(Code::missing_override, decl.name.span, "`{}` replaces an inherited one", decl.name.text)
        .note(replaced, "this one")
        .fix("write `override` before it", {decl.start.before(), "override "});
}

void report_nothing_to_override(Diagnostics& diagnostics, const Decl& decl, const ModelScope& scope) {
    std::vector<std::string> candidates;
    if (scope.base != nullptr && diagnostics.wants_suggestions()) scope.base->add_member_names(candidates);
    const bool has_namesake = scope.base != nullptr && !scope.base->find(decl.name.text).empty();
    diagnostics.error(Code::bad_override, decl.name.span, "`{}` overrides nothing", decl.name.text)
        .help(has_namesake ? "the inherited one is private, static or takes other parameters" : "")
        .suggest(decl.name.text, candidates);
}

bool can_stand_in_for(const ir::Routine& routine, const ir::Routine& replaced) {
    return routine.kind == replaced.kind &&
           (routine.result == replaced.result || routine.result->is(TypeKind::error)) && routine.has_self &&
           (routine.is_debug == replaced.is_debug || routine.model->is_debug) &&
           std::ranges::equal(routine.parameters, replaced.parameters, {}, &ir::Local::kind, &ir::Local::kind);
}

/// Follows the bases for at most `limit` steps, and stops early on coming back to the start.
std::size_t count_ancestors(const ModelScope& scope, std::size_t limit, bool& is_cyclic) {
    std::size_t count = 0;
    const ModelScope* ancestor = scope.base;
    for (; ancestor != nullptr && ancestor != &scope && count <= limit; ancestor = ancestor->base) ++count;
    is_cyclic = ancestor == &scope;
    return count;
}

/// Those that every heir lists again: all but the functions, tasks, constants and statics.
std::size_t count_heritage(const std::vector<Decl>& members) {
    std::size_t count = 0;
    for (const Decl& member : members) {
        const bool is_shared = member.kind == Decl::Kind::function || member.kind == Decl::Kind::task ||
                               member.has(Decl::is_static) || member.variable.is_const;
        if (!is_shared) count += 1 + count_heritage(member.members);
    }
    return count;
}

void cut_off_base(ModelScope& scope) {
    scope.base = nullptr;
    scope.has_lost_base = true;
}

}  // namespace

void Checker::link_models() {
    for (ModelScope& scope : model_scopes_) find_base(scope);
    // Cycles go first, so that a model which merely extends one is not blamed for its depth.
    for (const bool finds_cycles : {true, false}) {
        for (ModelScope& scope : model_scopes_) {
            bool is_cyclic = false;
            const bool is_too_deep = count_ancestors(scope, max_inheritance_depth, is_cyclic) > max_inheritance_depth;
            if (finds_cycles ? !is_cyclic : !is_too_deep) continue;
            const Span span = scope.symbol->decl->name.span;
            if (is_cyclic) diagnostics.error(Code::cycle, span, "`{}` extends itself", scope.model->name);
            if (!is_cyclic)
                diagnostics.error(Code::too_deep, span, "`{}` has more than {} bases above it", scope.model->name,
                                  max_inheritance_depth);
            cut_off_base(scope);
        }
    }
    pay_for_inheritance();
    for (ModelScope& scope : model_scopes_) {
        if (scope.base != nullptr) scope.base->derived.push_back(&scope);
    }
    for (ModelScope& scope : model_scopes_) {
        if (scope.base == nullptr) number_family(scope);
    }
}

void Checker::pay_for_inheritance() {
    std::unordered_map<const ModelScope*, std::size_t> heritages;
    for (ModelScope& scope : model_scopes_) {
        std::size_t inherited = 0;
        for (const ModelScope* base = scope.base; base != nullptr; base = base->base) {
            const auto [known, is_new] = heritages.try_emplace(base);
            if (is_new) known->second = count_heritage(base->symbol->decl->members);
            inherited += known->second;
        }
        if (scope.base != nullptr && !expansion.spend(inherited, scope.symbol->decl->name.span)) cut_off_base(scope);
    }
}

void Checker::find_base(ModelScope& scope) {
    const Boxed<ast::TypeName>& name = scope.symbol->decl->result;
    if (!name) return;
    const bool is_plain = name->arguments.empty() && name->dimensions.empty();
    const ir::Type* base = is_plain ? named_type(name->name, where_of(*scope.symbol)) : build.type(TypeKind::nothing);
    if (base->is(TypeKind::handle)) {
        scope.base = scope_of(base->model);
        return;
    }
    scope.has_lost_base = true;
    if (!base->is(TypeKind::error)) diagnostics.error(Code::bad_type, name->span, "a model can only extend a model");
}

/// Goes by the spelling alone, since types are not resolved yet.
bool Checker::starts_at_zero(const ast::Variable& variable, std::uint32_t unit) {
    if (variable.value || !variable.type) return false;
    const ast::TypeName& name = *variable.type;
    const ir::Type* named = find_type(name.name.text, unit);
    return (name.name.text == "map" && named == nullptr) ||
           std::ranges::count(name.dimensions, false, &std::optional<ast::Expr>::has_value) != 0 ||
           (named != nullptr && !named->is(TypeKind::structure));
}

void Checker::number_family(ModelScope& scope) {
    ir::Model& model = *scope.model;
    model.base = scope.base != nullptr ? scope.base->model : nullptr;
    model.index = static_cast<std::uint32_t>(program.models.size());
    scope.has_lost_base = scope.has_lost_base || (scope.base != nullptr && scope.base->has_lost_base);
    program.models.push_back(&model);
    model.file->models.push_back(&model);
    const auto needs_setting = [&](const Symbol* member) {
        return member->variable != nullptr && !starts_at_zero(member->decl->variable, member->unit);
    };
    if (std::ranges::any_of(scope.in_order, needs_setting) ||
        (model.base != nullptr && model.base->defaults != nullptr)) {
        model.defaults =
            &add_routine(RoutineKind::function, where_of(*scope.symbol), "defaults", scope.symbol->decl->name.span);
        model.defaults->key = "the initial values of " + model.handle->name;
        model.defaults->stack_name.clear();
        model.defaults->name = "set_defaults";
        model.defaults->model = &model;
        model.defaults->has_self = true;
    }
    for (ModelScope* derived : scope.derived) number_family(*derived);
    model.family_size = static_cast<std::uint32_t>(program.models.size()) - model.index;
}

void Checker::inherit(ModelScope& scope) {
    ir::Model& model = *scope.model;
    model.tracks = {{"main", core::none}};
    if (model.base != nullptr) {
        model.states = model.base->states;
        model.tracks = model.base->tracks;
        model.init = model.base->init;
    }
    for (Symbol* member : scope.in_order) {
        if (member->routine != nullptr) resolve_override(*member);
    }
    PartPlaces places;
    for (std::uint32_t state = 0; state < model.states.size(); ++state)
        places.states.emplace(model.states[state].name, state);
    for (std::uint32_t track = 1; track < model.tracks.size(); ++track)
        places.tracks.emplace(model.tracks[track].name, track);
    add_parts(scope, scope.symbol->decl->members, 0, places);
    report_repeated_handlers(model.handlers);
    if (model.base != nullptr)
        model.handlers.insert(model.handlers.end(), model.base->handlers.begin(), model.base->handlers.end());
    if (model.states.size() + model.tracks.size() > max_states) {
        diagnostics.error(Code::too_large, scope.symbol->decl->name.span, "`{}` has more than {} states and tracks",
                          model.name, max_states);
    }
}

void Checker::resolve_override(Symbol& symbol) {
    ir::Routine& routine = *symbol.routine;
    const Symbols inherited = symbol.owner->base != nullptr ? symbol.owner->base->find(symbol.name()) : Symbols{};
    const auto found = std::ranges::find_if(inherited, [&](const Symbol* other) {
        return other->routine != nullptr && other->routine->has_self && !other->is_private() &&
               have_same_parameters(routine, *other->routine);
    });
    if (found == inherited.end()) {
        if (!symbol.decl->has(Decl::is_override)) return;
        const bool is_broken = symbol.owner->has_lost_base || has_broken_parameter(routine) ||
                               symbols.may_be_lost(symbol.name(), symbol.unit);
        if (!is_broken) report_nothing_to_override(diagnostics, *symbol.decl, *symbol.owner);
        return;
    }
    ir::Routine& replaced = *(*found)->routine;
    if (!can_stand_in_for(routine, replaced)) {
        diagnostics.error(Code::bad_override, routine.span, "`{}` differs from the one it replaces", routine.name)
            .note(replaced.span, "this one")
            .help(
                "both are tasks or both functions, with the same result, `inout` and `debug`, and neither is `static`");
    } else if (!symbol.decl->has(Decl::is_override)) {
        report_missing_override(diagnostics, *symbol.decl, replaced.span);
    }
    routine.overridden = &replaced;
    replaced.overriders.push_back(&routine);
}

void Checker::add_parts(ModelScope& scope, const std::vector<Decl>& members, std::uint32_t track, PartPlaces& places) {
    ir::Model& model = *scope.model;
    for (const Decl& decl : members) {
        if (decl.kind == Decl::Kind::state) add_state(scope, decl, track, places);
        if (decl.kind == Decl::Kind::handler) add_handler(scope, decl, "", model.handlers);
        if (decl.kind == Decl::Kind::init) {
            if (model.init != nullptr && model.init->model == &model) report_duplicate(decl.name, model.init->span);
            model.init = &add_part(RoutineKind::function, scope, decl, "init", "init");
        }
        if (decl.kind != Decl::Kind::track) continue;
        const auto [place, is_new] =
            places.tracks.emplace(decl.name.text, static_cast<std::uint32_t>(model.tracks.size()));
        if (decl.name.text == model.tracks[0].name)
            diagnostics.error(Code::duplicate, decl.name.span,
                              "`main` is the track of the states that stand outside any");
        if (is_new) model.tracks.push_back({decl.name.text, core::none, decl.comments.was});
        add_parts(scope, decl.members, place->second, places);
    }
}

void Checker::add_state(ModelScope& scope, const Decl& decl, std::uint32_t track, PartPlaces& places) {
    ir::Model& model = *scope.model;
    const std::string& name = decl.name.text;
    program.names.insert(name);
    ir::State state{name, track, &add_part(RoutineKind::state, scope, decl, name, "state_" + name), nullptr,
                    decl.has(Decl::is_final)};
    for (const Decl& part : decl.members) {
        if (part.kind == Decl::Kind::handler) add_handler(scope, part, name, state.handlers);
        if (part.kind != Decl::Kind::exit) continue;
        if (state.exit != nullptr) report_duplicate(part.name, state.exit->span);
        state.exit = &add_part(RoutineKind::function, scope, part, name + ".exit", "exit_" + name);
    }
    report_repeated_handlers(state.handlers);
    const std::uint32_t index =
        places.states.emplace(name, static_cast<std::uint32_t>(model.states.size())).first->second;
    const auto replaced = model.states.begin() + index;
    if (replaced == model.states.end()) {
        if (decl.has(Decl::is_override) && !scope.has_lost_base) report_nothing_to_override(diagnostics, decl, scope);
        model.states.emplace_back();
    } else if (replaced->track != track && replaced->body->model != &model) {
        diagnostics
            .error(Code::bad_override, decl.name.span, "`{}` belongs to the track `{}`", name,
                   model.tracks[replaced->track].name)
            .note(replaced->body->span, "as declared here");
    } else if (!decl.has(Decl::is_override) && replaced->body->model != &model) {
        report_missing_override(diagnostics, decl, replaced->body->span);
    }
    model.states[index] = std::move(state);

    std::uint32_t& initial = model.tracks[track].initial_state;
    if (decl.has(Decl::is_initial) && !scope.tracks_with_initial.insert(track).second) {
        diagnostics.error(Code::duplicate, decl.name.span, "the track already has an `initial` state")
            .note(model.states[initial].body->span, "here");
    }
    if (decl.has(Decl::is_initial) || initial == core::none) initial = index;
}

void Checker::add_handler(ModelScope& scope, const Decl& decl, const std::string& state,
                          std::vector<ir::Handler>& handlers) {
    const ir::Type* event =
        complete(named_type(decl.name, {scope.symbol->unit, &scope, scope.model->is_debug}), decl.name.span);
    if (!event->is_event && !event->is(TypeKind::error)) {
        diagnostics.error(Code::bad_type, decl.name.span, "`{}` is not an event", decl.name.text)
            .help("declare it with `event`");
    }
    const std::string title = (state.empty() ? "" : state + ".") + "on " + event->name;
    ir::Routine& routine =
        add_part(RoutineKind::handler, scope, decl, title, (state.empty() ? "" : state + "_") + "on_" + decl.name.text);
    routine.parameters = {routine.add_local(decl.parameters.empty() ? "event" : decl.parameters[0].name.text, event,
                                            ir::Local::Kind::parameter)};
    routine.parameters[0]->is_read_only = true;
    handlers.push_back({event, &routine, decl.has(Decl::is_override)});
}

void Checker::report_repeated_handlers(std::span<const ir::Handler> handlers) {
    std::unordered_map<const ir::Type*, Span> seen;
    for (const ir::Handler& handler : handlers) {
        const Span span = handler.routine->span;
        if (const auto [earlier, is_new] = seen.emplace(handler.event, span); !is_new && handler.event->is_event)
            report_duplicate({"on " + std::string(text_of(sources, span)), span}, earlier->second);
    }
}

ir::Routine& Checker::add_part(RoutineKind kind, ModelScope& scope, const Decl& decl, const std::string& title,
                               const std::string& name) {
    const Where where{scope.symbol->unit, &scope, scope.model->is_debug};
    ir::Routine& routine = add_routine(kind, where, title, decl.name.span);
    routine.name = name;
    routine.comments = decl.comments;
    bodies_.push_back({&routine, &decl, where});
    return routine;
}

void Checker::finish_model(ModelScope& scope) {
    ir::Model& model = *scope.model;
    ir::Layout layout{model.base != nullptr ? model.base->size : sizeof(detail::Instance), alignof(detail::Instance)};
    for (ir::Field& variable : model.variables) variable.offset = layout.add(*variable.type);
    model.size = layout.finish();
    if (model.size > ir::max_type_size && (model.base == nullptr || model.base->size <= ir::max_type_size)) {
        diagnostics
            .error(Code::too_large, scope.symbol->decl->name.span, "`{}` takes more than {} MiB", model.name,
                   ir::max_type_size >> 20)
            .help("keep big data in a `T[]`");
    }
    if (model.base != nullptr) {
        if (!expansion.spend(model.base->overrides.size(), scope.symbol->decl->name.span)) return;
        model.overrides = model.base->overrides;
    }
    for (const Symbol* member : scope.in_order) {
        ir::Routine* routine = member->routine;
        if (routine == nullptr || (routine->overridden == nullptr && !routine->may_be_overridden())) continue;
        if (routine->overridden == nullptr) model.overrides.emplace_back();
        routine->override_slot = routine->overridden != nullptr
                                     ? routine->overridden->override_slot
                                     : static_cast<std::uint32_t>(model.overrides.size() - 1);
        model.overrides[routine->override_slot] = routine;
    }
    if (model.defaults != nullptr) write_defaults(scope);
}

void Checker::write_defaults(ModelScope& scope) const {
    ir::Model& model = *scope.model;
    ir::Block& body = model.defaults->body;
    const Expr self = ir::make(ir::ExprKind::self, model.instance);
    if (model.base != nullptr && model.base->defaults != nullptr)
        body.push_back(ir::evaluate(ir::call(model.base->defaults, ir::list(self))));
    for (Symbol* member : scope.in_order) {
        ir::Routine* initialiser = member->variable != nullptr ? member->variable->initialiser : nullptr;
        if (initialiser == nullptr &&
            (member->variable == nullptr || member->values.empty() || ir::is_zero(*member->values[0])))
            continue;
        body.push_back(initialiser != nullptr
                           ? ir::evaluate(ir::call(initialiser, ir::list(self)))
                           : ir::assign(ir::field_of(self, member->variable), std::move(*member->values[0])));
        body.back().line = line_of(member->decl->name.span);
    }
    body.push_back(ir::statement(ir::StmtKind::return_from));
}

}  // namespace migoi::compiler
