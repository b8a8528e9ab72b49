#include "compiler/select/reach.hpp"

#include <algorithm>

#include "core/builtins.hpp"
#include "core/description.hpp"

namespace migoi::compiler {
namespace {

using ast::Decl;

bool is_routine(const Declared& declared) {
    return declared.decl->kind == Decl::Kind::function || declared.decl->kind == Decl::Kind::task;
}

bool holds_position(const Decl& decl) {
    return decl.kind == Decl::Kind::component &&
           std::ranges::any_of(decl.members, [](const Decl& field) { return field.name.text == "pos"; });
}

bool has_hand_written_part(const Decl& decl) {
    return decl.has(Decl::is_hand_written) || std::ranges::any_of(decl.members, has_hand_written_part);
}

}  // namespace

Reach::Reach(std::span<const ast::Unit> units, bool is_final)
    : units_(units), is_final_(is_final), sight_(units), is_used_(units.size()), is_run_(units.size()) {
    for (std::uint32_t unit = 0; unit < units.size(); ++unit) {
        for (const Decl& decl : units[unit].declarations) {
            declared_[decl.name.text].push_back({unit, &decl});
            index_states({unit, &decl}, decl.members);
            // An add-on relies on where its bases have put their variables.
            if (units[unit].membership.is_imported) add({unit, &decl}, "in a base");
            if (holds_position(decl)) add({unit, &decl}, "holds every entity's pos");
        }
        for (const ast::Import& import : units[unit].imports) {
            if (import.unit && !import.alias.text.empty()) aliases_[import.alias.text].push_back({unit, *import.unit});
        }
    }
    use_file(core::prelude_file, "built in");
}

void Reach::index_states(Declared model, const std::vector<Decl>& members) {
    for (const Decl& member : members) {
        if (member.kind == Decl::Kind::state) states_[member.name.text].emplace_back(model, &member);
        if (member.kind == Decl::Kind::track) index_states(model, member.members);
    }
}

std::span<const Declared> Reach::declared_as(std::string_view name) const {
    const auto found = declared_.find(name);
    return found != declared_.end() ? found->second : std::span<const Declared>();
}

const std::string* Reach::reason_for(const Decl& decl) const {
    const auto found = reasons_.find(&decl);
    return found != reasons_.end() ? &found->second : nullptr;
}

void Reach::add(Declared declared, const std::string& reason) {
    if (declared.decl->has(Decl::is_test) || !reasons_.emplace(declared.decl, reason).second) return;
    pending_.push_back(declared);
    use_file(declared.unit, reason);
}

void Reach::add_file(std::uint32_t unit, const std::string& reason) {
    use_file(unit, reason);
    for (const Decl& decl : units_[unit].declarations) {
        if (!is_final_ || !is_debug_model(decl)) add({unit, &decl}, reason);
    }
}

/// A pattern or a library goes in whole: its host may look its parts up by name.
void Reach::use_file(std::uint32_t unit, const std::string& reason) {
    if (is_used_[unit]) return;
    is_used_[unit] = true;
    pending_files_.push_back(unit);
    if (units_[unit].is_library) add_file(unit, reason);
}

void Reach::close() {
    while (!pending_.empty() || !pending_files_.empty() || !state_uses_.empty()) {
        if (!pending_.empty()) {
            follow(pending_.front());
            pending_.pop_front();
        } else if (!pending_files_.empty()) {
            run_imports_of(pending_files_.front());
            pending_files_.pop_front();
        } else {
            provide_state(state_uses_.front());
            state_uses_.pop_front();
        }
    }
}

/// Importing a file sets its variables, which may do more than that.
void Reach::run_imports_of(std::uint32_t unit) {
    for (const ast::Borrowed& borrowed : units_[unit].borrowed) {
        for (const Declared& lent : declared_as(borrowed.name)) {
            if (lent.unit == borrowed.unit) add(lent, "for " + units_[unit].name);
        }
    }
    for (std::vector<std::uint32_t> files{unit}; !files.empty();) {
        const std::uint32_t file = files.back();
        files.pop_back();
        if (is_run_[file]) continue;
        is_run_[file] = true;
        if (units_[file].is_library && !units_[file].is_pattern) use_file(file, "imported");
        for (const Decl& decl : units_[file].declarations) {
            if (changes_the_world(decl.variable)) add({file, &decl}, "its first value runs code");
        }
        for (const ast::Import& import : units_[file].imports) {
            if (import.unit) files.push_back(*import.unit);
        }
    }
}

bool Reach::changes_the_world(const ast::Variable& variable) const {
    if (variable.is_const) return false;
    const Mentions mentions = mentions_of(variable.value);
    const auto has_effect = [](const core::Builtin* builtin) { return (builtin->effects & core::effect::writes) != 0; };
    return mentions.spawns_or_starts || std::ranges::any_of(mentions.called, [&](std::string_view name) {
               return name == "attach" || std::ranges::any_of(declared_as(name), is_routine) ||
                      std::ranges::any_of(core::builtins_named(name), has_effect);
           });
}

bool Reach::sees(Declared user, Declared other) const {
    return other.unit == user.unit || (!other.decl->has(Decl::is_private) && sight_.imports(user.unit, other.unit));
}

void Reach::follow(Declared user) {
    const ast::Unit& unit = units_[user.unit];
    const std::string reason = "for " + (unit.is_library ? unit.name : user.decl->name.text);
    const Mentions mentions = mentions_of(*user.decl);
    for (const std::string_view name : mentions.names) follow_name(name, user, reason);
    for (const std::string_view name : mentions.called) follow_name(name, user, reason);
    if (!has_hand_written_part(*user.decl)) return;
    for (std::uint32_t other = 0; other < units_.size(); ++other) {
        if (sight_.imports(user.unit, other)) add_file(other, "for the C++ of " + user.decl->name.text);
    }
}

void Reach::follow_name(std::string_view name, Declared user, const std::string& reason) {
    for (const Declared& declared : declared_as(name)) {
        if (sees(user, declared)) add(declared, reason);
    }
    if (states_.contains(name)) state_uses_.push_back({name, user});
    const auto found = aliases_.find(name);
    if (found == aliases_.end()) return;
    const bool has_own = std::ranges::count(found->second, user.unit, &Alias::importer) != 0;
    for (const Alias& alias : found->second) {
        if (has_own ? alias.importer != user.unit : !sight_.imports(user.unit, alias.importer)) continue;
        use_file(alias.importer, reason);
        use_file(alias.pattern, reason);
    }
}

/// A state's name is a value wherever some model with that state is seen, so one of them has to stay.
void Reach::provide_state(const StateUse& use) {
    std::optional<Declared> first;
    for (const auto& [model, state] : states_.at(use.name)) {
        if (model.decl == use.user.decl) return;
        if (!sees(use.user, model) || state->has(Decl::is_private)) continue;
        if (reasons_.contains(model.decl)) return;
        if (!first || is_debug_model(*first->decl)) first = model;
    }
    if (first) add(*first, "for its state " + std::string(use.name));
}

}  // namespace migoi::compiler
