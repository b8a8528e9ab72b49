// What a name, or a member after a dot, stands for.
#include <algorithm>

#include "compiler/check/body.hpp"
#include "compiler/ir/body_properties.hpp"
#include "compiler/ir/effects.hpp"

namespace migoi::compiler {
namespace {

using ir::ExprKind;
using ir::TypeKind;

constexpr std::array special_names{
    "me",    "this",   "sender", "frame",     "time",   "dt",  "pi",   "rand",  "current_state", "previous_state",
    "print", "assert", "send",   "broadcast", "attach", "all", "near", "asset", "in_state",      "filled",
    "grid",  "sort",   "vec2",   "vec3"};

void add_builtin_names(std::vector<std::string>& names) {
    names.insert(names.end(), special_names.begin(), special_names.end());
    for (const core::Builtin& builtin : core::builtins()) names.push_back(builtin.name);
}

bool has_elements(const ir::Type& type) { return type.element != nullptr || type.is(TypeKind::string); }

/// `scope` is that of the type's model, if it has one.
std::vector<std::string> member_names(const ir::Type& type, const ModelScope* scope) {
    std::vector<std::string> names;
    for (const ir::Field& field : (type.component != nullptr ? *type.component : type).fields)
        names.push_back(field.name);
    for (const ir::EnumMember& member : type.members) names.push_back(member.name);
    if (scope != nullptr) scope->add_member_names(names);
    if (type.is_handle()) {
        for (const ir::BodyProperty& property : ir::body_properties) names.emplace_back(property.name);
    }
    if (has_elements(type)) {
        add_builtin_names(names);
        names.emplace_back("length");
    }
    return names;
}

/// What other languages call a member of our containers.
std::string_view our_word_for(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 12> words{{{"size", "length"},
                                                                                   {"count", "length"},
                                                                                   {"Count", "length"},
                                                                                   {"len", "length"},
                                                                                   {"add", "push"},
                                                                                   {"Add", "push"},
                                                                                   {"push_back", "push"},
                                                                                   {"has", "contains"},
                                                                                   {"includes", "contains"},
                                                                                   {"find", "index_of"},
                                                                                   {"substring", "slice"},
                                                                                   {"erase", "remove"}}};
    const auto found = std::ranges::find(words, name, &std::pair<std::string_view, std::string_view>::first);
    return found != words.end() ? found->second : "";
}

bool may_change_anything(const ir::Expr& value) {
    bool may = false;
    ir::walk_changes(value, [&](const ir::Expr&) { may = true; });
    ir::walk_expressions(value, [&](const ir::Expr& part) {
        may = may || part.is(ExprKind::call) ||
              (part.builtin != nullptr && (part.builtin->effects & core::effect::writes) != 0);
    });
    return may;
}

}  // namespace

ir::Expr after_evaluating(ir::Expr handle, ir::Expr member) {
    if (member.is_error() || !may_change_anything(handle)) return member;
    const ir::Type* type = member.type;
    if (member.is_place()) member = ir::make(ExprKind::copy, type, ir::list(std::move(member)));
    return ir::sequence(ir::list(ir::evaluate(std::move(handle))), std::move(member));
}

void reveal_all_names(Checker& checker) {
    std::vector<std::string> built_in;
    add_builtin_names(built_in);
    for (const ir::Type& type : checker.program.types.all()) {
        if (type.file == nullptr && type.model == nullptr && type.component == nullptr) built_in.push_back(type.name);
    }
    checker.symbols.reveal_all_but({built_in.begin(), built_in.end()});
}

const BodyChecker::Binding* BodyChecker::find_binding(const std::string& name) const {
    const auto found = innermost_.find(name);
    return found != innermost_.end() ? &bindings_[found->second] : nullptr;
}

bool BodyChecker::is_declared(const std::string& name) {
    return find_binding(name) != nullptr || (where_.model != nullptr && !where_.model->find(name).empty()) ||
           !checker_.symbols.find(name, where_.unit).empty();
}

bool BodyChecker::is_super(const ast::Expr& source) {
    return source.kind == ast::Expr::Kind::name && source.name.text == "super" && !is_declared("super");
}

const ir::Type* BodyChecker::type_named_by(const ast::Expr& source) {
    const std::string& word = source.name.text;
    if (source.kind != ast::Expr::Kind::name || find_binding(word) != nullptr) return nullptr;
    const auto is_variable = [](const Symbol* symbol) {
        return symbol->kind == Symbol::Kind::variable || symbol->kind == Symbol::Kind::global;
    };
    if (where_.model != nullptr && std::ranges::any_of(where_.model->find(word), is_variable)) return nullptr;
    const Symbols symbols = checker_.symbols.find(word, where_.unit);
    if ((!symbols.empty() && is_variable(symbols.front())) || checker_.find_type(word, where_.unit) == nullptr)
        return nullptr;
    return checker_.named_type(source.name, where_);
}

ir::Expr BodyChecker::read(ir::Local* local) {
    local->is_captured = local->is_captured || local->owner != &routine();
    return ir::read(local);
}

ir::Expr BodyChecker::name(const ast::Name& name) {
    if (const Binding* binding = find_binding(name.text)) {
        if (recorder_ != nullptr) recorder_->local(name.span, binding->name, *binding->local);
        const Expr* constant = binding->constant ? &*binding->constant : nullptr;
        if (constant != nullptr && (constant->is(ExprKind::text) || constant->is_error()))
            return checker_.expansion.copy(*constant, name.span);
        if (constant != nullptr && constant->known && binding->local->owner != &routine())
            return ir::constant(constant->type, *constant->known);
        Expr value = read(binding->local);
        value.flag = binding->constant.has_value();
        value.known = binding->constant ? binding->constant->known : std::nullopt;
        return value;
    }
    Symbols symbols = where_.model != nullptr ? where_.model->find(name.text) : Symbols{};
    if (symbols.empty()) symbols = checker_.symbols.find(name.text, where_.unit);
    if (!symbols.empty() && symbols.front()->kind != Symbol::Kind::routine)
        return symbol_value(*symbols.front(), name, std::nullopt);
    if (std::optional<Expr> built_in = builtin_name(name)) return std::move(*built_in);
    if (!symbols.empty()) return symbol_value(*symbols.front(), name, std::nullopt);
    if (!checker_.symbols.has_state(name.text, where_.unit)) return unknown_name(name, "value");
    if (recorder_ != nullptr) recorder_->foreign_state(name.span);
    return token(TypeKind::state, name.text);
}

std::optional<ir::Expr> BodyChecker::builtin_name(const ast::Name& name) {
    const std::string& word = name.text;
    if (word == "me") return me();
    if (word == "pi") return real_literal(type(TypeKind::float32), "3.141592653589793");
    if (word == "sender" && sender_ != nullptr && routine().kind != ir::RoutineKind::filter)
        return ir::make(ExprKind::copy, sender_->type, ir::list(read(sender_)));
    if (word == "sender" || word == "frame" || word == "time" || word == "dt" || word == "rand")
        return build_.builtin("$" + word, {});
    if (word != "this" && word != "current_state" && word != "previous_state") return std::nullopt;
    Expr instance = self(name.span, "`" + word + "`");
    if (instance.is_error()) return instance;
    return word == "this" ? ir::make(ExprKind::handle_of, where_.model->model->handle, ir::list(std::move(instance)))
                          : build_.builtin("$" + word, ir::list(std::move(instance)));
}

ir::Expr BodyChecker::symbol_value(Symbol& symbol, const ast::Name& name, std::optional<Expr> instance) {
    if (recorder_ != nullptr) recorder_->symbol(name, symbol, where_.unit);
    if (!can_access(symbol, name.span)) return error(name.span);
    if (symbol.kind == Symbol::Kind::state) return token(TypeKind::state, name.text);
    if (symbol.kind != Symbol::Kind::global && symbol.kind != Symbol::Kind::variable) {
        const bool is_routine = symbol.kind == Symbol::Kind::routine;
        diagnostics_
            .error(Code::not_a_value, name.span, "`{}` is a {}, not a value", name.text,
                   is_routine ? "function" : (symbol.kind == Symbol::Kind::track ? "track" : "type"))
            .help(is_routine ? fmt::format("call it, as in `{}()`", name.text) : "");
        return error(name.span);
    }
    if (!checker_.resolve(symbol, name.span)) return error(name.span);
    if (symbol.global != nullptr && symbol.global->file->membership.is_imported &&
        !checker_.program.files[where_.unit].membership.is_imported)
        symbol.global->is_used_by_add_on = true;
    if (symbol.global != nullptr)
        return symbol.values.empty() ? ir::read(symbol.global) : checker_.expansion.copy(*symbol.values[0], name.span);
    if (!instance) instance = self(name.span, "`" + name.text + "`");
    return instance->is_error() ? std::move(*instance) : ir::field_of(std::move(*instance), symbol.variable);
}

bool BodyChecker::can_access(const Symbol& member, Span use) {
    if (member.owner == nullptr || !member.is_private() || member.owner == where_.model ||
        checker_.symbols.reveals_all())
        return true;
    diagnostics_.error(Code::not_accessible, use, "`{}` is private to `{}`", member.name(), member.owner->model->name)
        .note(member.decl->name.span, "it is declared here");
    return false;
}

ir::Expr BodyChecker::self(Span span, std::string_view user) {
    if (routine().has_self) return ir::make(ExprKind::self, routine().model->instance);
    diagnostics_.error(Code::needs_instance, span, "{} needs an instance of a model, and there is none here", user);
    return error(span);
}

ir::Expr BodyChecker::me() { return ir::make(ExprKind::me, type(TypeKind::entity)); }

ir::Expr BodyChecker::instance_of(Expr handle) {
    if (handle.is(ExprKind::handle_of)) return std::move(handle.operands[0]);
    const Type* instance = handle.type->model->instance;
    return ir::make(ExprKind::instance, instance, ir::list(std::move(handle)));
}

ir::Expr BodyChecker::member(const ast::Expr& source) {
    if (const Type* named = type_named_by(source.operands[0])) return type_member(named, source.name);
    Expr whole = value(source.operands[0]);
    if (whole.is_error()) return whole;
    if (recorder_ != nullptr && !whole.type->is(TypeKind::enumeration)) recorder_->field(source.name, whole.type);
    std::optional<Expr> found =
        whole.type->is_handle() ? handle_member(whole, source.name) : value_member(whole, source.name);
    return found ? std::move(*found) : unknown_member(whole.type, source.name);
}

ir::Expr BodyChecker::type_member(const Type* named, const ast::Name& name) {
    const bool is_enum = checker_.complete(named, name.span)->is(TypeKind::enumeration);
    if (const std::optional<std::size_t> place = is_enum ? checker_.place_of(named, name.text) : std::nullopt) {
        if (recorder_ != nullptr) recorder_->field(name, named);
        return ir::constant(named, static_cast<std::uint32_t>(named->members[*place].value));
    }
    const Symbols symbols = named->model != nullptr ? checker_.scope_of(named->model)->find(name.text) : Symbols{};
    if (symbols.empty()) return unknown_member(named, name);
    if (symbols.front()->kind != Symbol::Kind::variable) return symbol_value(*symbols.front(), name, std::nullopt);
    diagnostics_.error(Code::needs_instance, name.span, "each `{}` has its own `{}`", named->name, name.text)
        .help("reach it through a handle, or make it `static`");
    return error(name.span);
}

std::optional<ir::Expr> BodyChecker::handle_member(Expr& handle, const ast::Name& name) {
    if (const ir::Model* model = handle.type->model) {
        const Symbols symbols = checker_.scope_of(model)->find(name.text);
        if (!symbols.empty() && symbols.front()->kind == Symbol::Kind::variable)
            return symbol_value(*symbols.front(), name, instance_of(std::move(handle)));
        if (!symbols.empty())
            return after_evaluating(std::move(handle), symbol_value(*symbols.front(), name, std::nullopt));
        if (name.text == "current_state" || name.text == "previous_state")
            return build_.builtin("$" + name.text, ir::list(instance_of(std::move(handle))));
    }
    if (std::optional<Expr> field = component_field(handle, name.text)) return field;
    return body_property(handle, name.text);
}

std::optional<ir::Expr> BodyChecker::body_property(Expr entity, const std::string& name) {
    const auto found = std::ranges::find(ir::body_properties, name, &ir::BodyProperty::name);
    if (found == ir::body_properties.end()) return std::nullopt;
    if (entity.is(ExprKind::handle_of)) entity = conversions_.coerce(std::move(entity), type(TypeKind::entity));
    const bool is_own = entity.is(ExprKind::me) || entity.is(ExprKind::entity_of);
    Expr property =
        ir::make(ExprKind::body, build_.types().named(std::string(found->type)), ir::list(std::move(entity)));
    property.number = static_cast<std::uint32_t>(found - ir::body_properties.begin());
    property.flag = is_own;
    if (name == "pos" && checker_.program.position_component != nullptr) property.kind = ExprKind::component;
    return property;
}

std::optional<ir::Expr> BodyChecker::value_member(Expr& whole, const ast::Name& name) {
    const Type* of = whole.type;
    if (const std::optional<std::size_t> place = checker_.place_of(checker_.complete(of, name.span), name.text);
        place && !of->is(TypeKind::mat4) && !of->is(TypeKind::enumeration))
        return ir::field_of(std::move(whole), &of->fields[*place]);
    if (name.text == "xy" && of->is(TypeKind::vec3)) {
        return sequence([&] {
            const Expr held = hold(std::move(whole), "vector");
            return ir::make(ExprKind::aggregate, type(TypeKind::vec2),
                            ir::list(ir::field_of(held, &of->fields.front()), ir::field_of(held, &of->fields[1])));
        });
    }
    if (name.text != "length") return std::nullopt;
    if (of->is_array() && of->count != 0) {
        Expr count = build_.integer(static_cast<std::int32_t>(of->count));
        const bool is_plain = whole.is(ExprKind::local) || whole.is(ExprKind::global) ||
                              (whole.is(ExprKind::field) && whole.operands[0].is(ExprKind::self));
        return is_plain ? count : ir::sequence(ir::list(ir::evaluate(std::move(whole))), std::move(count));
    }
    if (whole.is(ExprKind::text)) return build_.integer(static_cast<std::int32_t>(whole.text.size()));
    if (of->is(TypeKind::string)) return build_.builtin("$length", ir::list(std::move(whole)));
    if (of->is_between(TypeKind::vec2, TypeKind::vec3))
        return build_.overload("length", of, ir::list(std::move(whole)));
    if (of->element != nullptr)
        return build_.builtin(of->is(TypeKind::map) ? "$map_length" : "$array_length", ir::list(std::move(whole)), of);
    return std::nullopt;
}

bool BodyChecker::report_bare_enum_member(const ast::Name& name) {
    for (const Type& known : build_.types().all()) {
        if (!known.is(TypeKind::enumeration) || !checker_.place_of(&known, name.text) ||
            checker_.find_type(known.declared_name, where_.unit) != &known)
            continue;
        diagnostics_.error(Code::unknown_name, name.span, "`{}` belongs to an enum", name.text)
            .fix(fmt::format("write `{}.{}`", known.declared_name, name.text),
                 {name.span.before(), known.declared_name + "."});
        return true;
    }
    return false;
}

ir::Expr BodyChecker::unknown_name(const ast::Name& name, std::string_view what) {
    if (where_.model != nullptr && where_.model->has_lost_base) return error(name.span);
    if (checker_.symbols.declared_as(name.text).empty() && body_property(me(), name.text)) {
        diagnostics_.error(Code::unknown_name, name.span, "`{}` belongs to an entity", name.text)
            .fix(fmt::format("write `me.{}`", name.text), {name.span.before(), "me."});
        return error(name.span);
    }
    std::vector<std::string> candidates;
    if (checker_.wants_suggestion(name.text, where_.unit)) {
        if (report_bare_enum_member(name)) return error(name.span);
        for (const Binding& binding : bindings_) candidates.push_back(binding.name.text);
        if (where_.model != nullptr) where_.model->add_member_names(candidates);
        add_builtin_names(candidates);
    }
    checker_.report_unknown(Code::unknown_name, what, name, where_, std::move(candidates));
    return error(name.span);
}

ir::Expr BodyChecker::unknown_member(const Type* of, const ast::Name& name) {
    const ModelScope* scope = of->model != nullptr ? checker_.scope_of(of->model) : nullptr;
    if (of->is(TypeKind::error) || (scope != nullptr && scope->has_lost_base) ||
        checker_.symbols.may_be_lost(name.text, where_.unit))
        return error(name.span);
    const std::vector<std::string> candidates =
        diagnostics_.wants_suggestions() ? member_names(*of, scope) : std::vector<std::string>();
    Diagnostic& report =
        diagnostics_.error(Code::unknown_member, name.span, "`{}` has no member named `{}`", of->name, name.text);
    if (of == type(TypeKind::entity))
        report.help("a model's members are reached through its handle, as in `(e as Guard).hp`");
    report.suggest(name.text, candidates);
    if (const std::string ours(our_word_for(name.text)); has_elements(*of) && !ours.empty())
        report.fix(fmt::format("did you mean `{}`?", ours), {name.span, ours});
    return error(name.span);
}

}  // namespace migoi::compiler
