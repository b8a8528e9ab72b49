#include "compiler/check/symbols.hpp"

#include <algorithm>

namespace migoi::compiler {

Symbols ModelScope::find(const std::string& name) const {
    Symbols found;
    for (const ModelScope* scope = this; scope != nullptr; scope = scope->base) {
        if (const auto own = scope->members.find(name); own != scope->members.end())
            found.insert(found.end(), own->second.begin(), own->second.end());
    }
    return found;
}

void ModelScope::add_member_names(std::vector<std::string>& names) const {
    for (const ModelScope* scope = this; scope != nullptr; scope = scope->base) {
        for (const Symbol* member : scope->in_order) names.push_back(member->name());
    }
}

std::span<Symbol* const> SymbolTable::declared_as(const std::string& name) const {
    const auto found = top_level_.find(name);
    if (found == top_level_.end()) return {};
    return found->second;
}

Symbols SymbolTable::find(const std::string& name, std::uint32_t unit) {
    Symbols found;
    if (const auto alias = aliases_.find({unit, name}); alias != aliases_.end()) return {alias->second};
    for (Symbol* symbol : declared_as(name)) {
        if (sees(unit, *symbol)) found.push_back(symbol);
    }
    const auto distance = [&](const Symbol* symbol) {
        return symbol->unit == unit ? 0 : (units_[symbol->unit].is_library ? 2 : 1);
    };
    std::ranges::stable_sort(found, {}, distance);
    for (auto alias = aliases_.begin(); found.empty() && alias != aliases_.end(); ++alias) {
        if (alias->first.second == name && imports(unit, alias->first.first)) found.push_back(alias->second);
    }
    return found;
}

bool SymbolTable::has_state(const std::string& name, std::uint32_t unit) {
    const auto found = states_.find(name);
    return found != states_.end() && std::ranges::any_of(found->second, [&](const Symbol* state) {
               return sees(unit, *state->owner->symbol) && !state->is_private();
           });
}

void SymbolTable::add_visible_names(std::uint32_t unit, std::vector<std::string>& names) {
    for (const auto& [name, symbols] : top_level_) {
        if (std::ranges::any_of(symbols, [&](const Symbol* symbol) { return sees(unit, *symbol); }))
            names.push_back(name);
    }
    for (const auto& [alias, task] : aliases_) {
        if (imports(unit, alias.first)) names.push_back(alias.second);
    }
}

bool SymbolTable::may_be_lost(const std::string& name, std::uint32_t unit) {
    for (std::uint32_t other = 0; other < units_.size(); ++other) {
        const auto& lost = units_[other].lost_words;
        if ((lost.contains(name) || lost.contains("*")) && imports(unit, other)) return true;
    }
    return false;
}

bool SymbolTable::sees(std::uint32_t unit, const Symbol& symbol) {
    return symbol.unit == unit || (!symbol.is_private() && imports(unit, symbol.unit));
}

bool SymbolTable::imports(std::uint32_t unit, std::uint32_t other) {
    std::vector<bool>& reached = imported_[unit];
    if (!reached.empty()) return reached[other];
    reached.resize(units_.size());
    reached[core::prelude_file] = reached[unit] = true;
    for (std::vector<std::uint32_t> pending{unit}; !pending.empty();) {
        const ast::Unit& next = units_[pending.back()];
        pending.pop_back();
        for (const ast::Import& import : next.imports) {
            if (!import.unit || reached[*import.unit]) continue;
            reached[*import.unit] = true;
            pending.push_back(*import.unit);
        }
    }
    return reached[other];
}

}  // namespace migoi::compiler
