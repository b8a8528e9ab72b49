#include "compiler/check/recorder.hpp"

#include <algorithm>

namespace migoi::compiler {

using Role = Occurrence::Role;

void Recorder::add(const Occurrence& occurrence) {
    if (occurrence.span.end != 0 && !sources_[occurrence.span.file].is_translated()) out_->push_back(occurrence);
}

void Recorder::declarations() {
    for (std::uint32_t unit = 0; unit < units_.size(); ++unit) {
        add_imports(units_[unit]);
        add_declarations(units_[unit].declarations, {unit});
    }
    for (const Symbol& symbol : symbols_.all()) {
        homes_[symbol.decl].symbol = &symbol;
        if (symbol.model != nullptr) types_[symbol.model->model->handle] = symbol.decl;
        if (symbol.type != nullptr) types_[symbol.type] = symbol.decl;
        if (symbol.type != nullptr && symbol.type->handle != nullptr) types_[symbol.type->handle] = symbol.decl;
    }
}

void Recorder::add_imports(const ast::Unit& unit) {
    for (const ast::Import& import : unit.imports) {
        if (!import.unit) continue;
        const std::uint32_t file = written_source(*import.unit);
        add({Role::file, import.path.span, {file, 0, 0}});
        if (!is_same(import.alias.span, import.path.span))
            add({.role = Role::alias, .span = import.alias.span, .target = import.alias.span, .file = file});
    }
}

void Recorder::add_declarations(const std::vector<ast::Decl>& all, Home home) {
    using enum ast::Decl::Kind;
    for (const ast::Decl& decl : all) {
        homes_[&decl] = home;
        if (decl.kind != handler && decl.kind != init && decl.kind != enter && decl.kind != exit)
            add({Role::declared, decl.name.span, decl.name.span, &decl});
        add_declarations(decl.members, {home.unit, &decl});
    }
}

void Recorder::replacements() {
    for (const Symbol& symbol : symbols_.all()) {
        const Span name = symbol.decl->name.span;
        if (symbol.routine != nullptr && symbol.routine->overridden != nullptr)
            add({Role::replaced, name, symbol.routine->overridden->span});
        if (symbol.kind != Symbol::Kind::state && symbol.kind != Symbol::Kind::track) continue;
        for (const Symbol* other : symbol.owner->find(symbol.name())) {
            if (other != &symbol && other->kind == symbol.kind) add({Role::replaced, name, other->decl->name.span});
        }
    }
}

void Recorder::enter_body(const ast::Decl* routine) {
    out_ = &index_.occurrences[routine];
    if (routine == nullptr) return;
    out_->clear();
    if (routine->kind == ast::Decl::Kind::handler && !routine->parameters.empty()) add_handler(*routine);
}

/// The tree has no trace of the second name in `on Damage(Damage d)`.
void Recorder::add_handler(const ast::Decl& handler) {
    const Span between = handler.name.span.after().to(handler.parameters[0].name.span.before());
    const std::size_t found = text_of(sources_, between).rfind(handler.name.text);
    const std::uint32_t unit = home_of(&handler).unit;
    if (found == std::string_view::npos) return;
    const Span name{between.file, between.begin + static_cast<std::uint32_t>(found),
                    between.begin + static_cast<std::uint32_t>(found + handler.name.text.size())};
    const Symbols events = symbols_.find(handler.name.text, unit);
    if (!events.empty()) symbol({handler.name.text, name}, *events.front(), unit);
}

void Recorder::follow(std::uint32_t source, const Revision& revision) {
    for (auto& [routine, occurrences] : index_.occurrences) {
        for (Occurrence& each : occurrences) {
            if (each.span.file == source) each.span = revision.moved(each.span);
            if (each.target.file == source && each.target.end != 0) each.target = revision.moved(each.target);
        }
    }
}

void Recorder::symbol(const ast::Name& name, const Symbol& meant, std::uint32_t unit) {
    if (units_[meant.unit].is_pattern) return add_pattern(name, meant, unit);
    add({meant.kind == Symbol::Kind::state ? Role::state : Role::declared, name.span, meant.decl->name.span,
         meant.decl});
}

void Recorder::add_pattern(const ast::Name& name, const Symbol& task, std::uint32_t unit) {
    if (units_[unit].is_pattern) return;
    const std::uint32_t file = written_source(task.unit);
    if (task.name() != ast::pattern_task) {
        const auto found = index_.patterns.find({file, task.name().substr(ast::named_pattern_prefix.size())});
        if (found != index_.patterns.end()) add({Role::pattern, name.span, found->second});
        return;
    }
    const auto add_alias_in = [&](std::uint32_t importer) {
        const std::vector<ast::Import>& imports = units_[importer].imports;
        const auto found = std::ranges::find_if(imports, [&](const ast::Import& import) {
            return import.unit == task.unit && import.alias.text == name.text;
        });
        if (found == imports.end() || !symbols_.imports(unit, importer)) return false;
        add({.role = Role::alias, .span = name.span, .target = found->alias.span, .file = file});
        return true;
    };
    bool is_found = add_alias_in(unit);
    for (std::uint32_t other = 0; !is_found && other < units_.size(); ++other) is_found = add_alias_in(other);
}

void Recorder::type(const ast::Name& name, const ir::Type* meant, const Where& where) {
    if (const ast::Decl* decl = declaration_of(meant)) {
        add({Role::declared, name.span, decl->name.span, decl});
    } else if (meant != nullptr) {
        add({.role = Role::built_in, .span = name.span, .type = meant});
    } else if (name.text == cursor_name) {
        cursor({CursorContext::Kind::type, where.unit, where.model});
    }
}

void Recorder::field(const ast::Name& name, const ir::Type* whole) {
    const ast::Decl* decl = whole->model == nullptr ? declaration_of(whole) : nullptr;
    if (decl == nullptr) return;
    const auto found =
        std::ranges::find_if(decl->members, [&](const ast::Decl& member) { return member.name.text == name.text; });
    if (found != decl->members.end()) add({Role::declared, name.span, found->name.span, &*found});
}

void Recorder::given_field(const ast::Name& name, const ir::Type* whole, const Where& where) {
    if (name.text == cursor_name) cursor({CursorContext::Kind::field, where.unit, where.model, whole});
    field(name, whole);
}

void Recorder::local(Span use, const ast::Name& declared, const ir::Local& variable) {
    const bool is_parameter = variable.is_parameter() && variable.owner->kind != ir::RoutineKind::filter;
    Span target = declared.span;
    if (text_of(sources_, target) != declared.text) {
        // In `hit = wait Damage if (hit.amount > 1)`, the filter borrows the name of the variable before the wait.
        const auto is_assigned = [&](const Occurrence& each) {
            return each.span.end <= target.begin && text_of(sources_, each.span) == declared.text;
        };
        const auto assigned = std::find_if(out_->rbegin(), out_->rend(), is_assigned);
        if (is_same(use, target) || assigned == out_->rend()) return;
        target = assigned->target;
    }
    add({.role = is_parameter ? Role::parameter : Role::local, .span = use, .target = target, .type = variable.type});
}

void Recorder::label(Span use, Span declared) { add({Role::label, use, declared}); }

void Recorder::foreign_state(Span use) { add({Role::state, use}); }

void Recorder::states_for(const ast::Expr& source, const ModelScope* model) {
    using enum ast::Expr::Kind;
    const std::span operands(source.operands);
    if (source.kind == conditional || source.kind == array || source.kind == index) {
        for (const ast::Expr& choice :
             source.kind == index ? operands.first(1) : operands.subspan(source.kind == conditional ? 1 : 0))
            states_for(choice, model);
    }
    if (source.kind != name || model == nullptr) return;
    const auto found = std::find_if(out_->rbegin(), out_->rend(),
                                    [&](const Occurrence& each) { return is_same(each.span, source.name.span); });
    if (found == out_->rend() || found->role != Role::state) return;
    const Symbols own = model->find(source.name.text);
    found->model = model;
    found->decl = !own.empty() && own.front()->kind == Symbol::Kind::state ? own.front()->decl : nullptr;
    found->target = found->decl != nullptr ? found->decl->name.span : Span{};
}

void Recorder::built_in(Span use, const ir::Expr& result) {
    if (result.is_error() || (!out_->empty() && is_same(out_->back().span, use))) return;
    add({.role = Role::built_in, .span = use, .type = result.type, .builtin = result.builtin});
}

const ast::Decl* Recorder::declaration_of(const ir::Type* type) const {
    const auto found = types_.find(type);
    return found != types_.end() ? found->second : nullptr;
}

std::uint32_t Recorder::written_source(std::uint32_t unit) const {
    const std::uint32_t source = units_[unit].source;
    return sources_[source].is_translated() ? first_source_at(sources_, sources_[source].path()) : source;
}

}  // namespace migoi::compiler
