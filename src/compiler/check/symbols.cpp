#include "compiler/check/symbols.hpp"

#include <algorithm>
#include <utility>

#include "compiler/check/limits.hpp"
#include "compiler/ir/graph.hpp"

namespace migoi::compiler {
namespace {

constexpr std::uint32_t units_per_word = 64;

std::uint64_t bit_of_unit(std::uint32_t unit) { return std::uint64_t{1} << unit % units_per_word; }

ir::Graph import_graph(std::span<const ast::Unit> units) {
    std::vector<ir::Edge> edges;
    for (std::uint32_t unit = 0; unit < units.size(); ++unit) {
        edges.push_back({unit, core::prelude_file});
        for (const ast::Import& import : units[unit].imports) {
            if (import.unit) edges.push_back({unit, *import.unit});
        }
    }
    return {units.size(), edges};
}

/// `all` are in the order of their units.
std::span<Symbol* const> those_of_unit(std::uint32_t unit, std::span<Symbol* const> all) {
    const auto first = std::ranges::lower_bound(all, unit, {}, &Symbol::unit);
    return {first, std::find_if(first, all.end(), [&](const Symbol* symbol) { return symbol->unit != unit; })};
}

}  // namespace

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

SymbolTable::SymbolTable(std::span<const ast::Unit> units) : units_(units), group_of_(units.size()) {
    const ir::Graph graph = import_graph(units);
    ir::for_each_component(graph, [&](ir::Nodes group) {
        for (const std::uint32_t unit : group) group_of_[unit] = imported_.size();
        UnitSet& reached = imported_.emplace_back(units.size() / units_per_word + 1);
        for (const std::uint32_t unit : group) {
            reached[unit / units_per_word] |= bit_of_unit(unit);
            for (const std::uint32_t other : graph[unit])
                std::ranges::transform(reached, imported_[group_of_[other]], reached.begin(), std::bit_or<>());
        }
    });
}

bool SymbolTable::add_top_level(Symbol& symbol) {
    Namesakes& namesakes = top_level_[symbol.name()];
    if (namesakes.all.size() >= max_overloads) {
        // Every file may have private names, and every pattern has a task of the same name.
        const auto is_shared = [&](const Symbol* any) { return !any->is_private() && !units_[any->unit].is_library; };
        if (those_of_unit(symbol.unit, namesakes.all).size() == max_overloads) return false;
        if (is_shared(&symbol) && std::cmp_equal(std::ranges::count_if(namesakes.shown, is_shared), max_overloads))
            return false;
    }
    namesakes.all.push_back(&symbol);
    if (!symbol.is_private()) namesakes.shown.push_back(&symbol);
    return true;
}

std::span<Symbol* const> SymbolTable::declared_as(const std::string& name) const {
    const Namesakes* found = top_level_.find(name);
    if (found == nullptr) return {};
    return found->all;
}

std::span<Symbol* const> SymbolTable::declared_in(std::uint32_t unit, const std::string& name) const {
    return those_of_unit(unit, declared_as(name));
}

Symbols SymbolTable::find(const std::string& name, std::uint32_t unit) {
    Symbols found = find_visible(name, unit);
    if (found.empty() && unrevealed_ && !unrevealed_->contains(name)) found = find_hidden(name);
    return found;
}

Symbols SymbolTable::find_hidden(const std::string& name) const {
    Symbols found;
    std::ranges::copy_if(declared_as(name), std::back_inserter(found),
                         [&](const Symbol* symbol) { return !units_[symbol->unit].is_library; });
    if (!std::ranges::all_of(found, &Symbol::is_private)) {
        std::erase_if(found, [](const Symbol* symbol) { return symbol->is_private(); });
        return found;
    }
    return found.empty() || found.front()->unit == found.back()->unit ? found : Symbols{};
}

Symbols SymbolTable::find_visible(const std::string& name, std::uint32_t unit) {
    const auto* aliases = aliases_.find(name);
    if (aliases != nullptr && aliases->contains(unit)) return {aliases->at(unit)};
    Symbols found;
    if (const Namesakes* namesakes = top_level_.find(name)) {
        std::ranges::copy(those_of_unit(unit, namesakes->all), std::back_inserter(found));
        for (const bool is_library : {false, true}) {
            std::ranges::copy_if(namesakes->shown, std::back_inserter(found), [&](const Symbol* symbol) {
                return symbol->unit != unit && units_[symbol->unit].is_library == is_library &&
                       imports(unit, symbol->unit);
            });
        }
    }
    if (!found.empty() || aliases == nullptr) return found;
    for (const auto& [importer, task] : *aliases) {
        if (sees_aliases_of(unit, importer)) return {task};
    }
    return {};
}

bool SymbolTable::has_state(const std::string& name, std::uint32_t unit) {
    const Symbols* found = states_.find(name);
    return found != nullptr && std::ranges::any_of(*found, [&](const Symbol* state) {
               return sees(unit, *state->owner->symbol) && !state->is_private();
           });
}

void SymbolTable::add_visible_names(std::uint32_t unit, std::vector<std::string>& names) {
    for (const auto& [name, namesakes] : top_level_) {
        if (std::ranges::any_of(namesakes.all, [&](const Symbol* symbol) { return sees(unit, *symbol); }))
            names.push_back(name);
    }
    for (const auto& [alias, tasks] : aliases_) {
        if (std::ranges::any_of(tasks, [&](const auto& task) { return sees_aliases_of(unit, task.first); }))
            names.push_back(alias);
    }
}

bool SymbolTable::may_be_lost(const std::string& name, std::uint32_t unit) {
    const std::string any_name(ast::any_word);
    for (std::uint32_t other = 0; other < units_.size(); ++other) {
        const auto& lost = units_[other].lost_words;
        if ((lost.contains(name) || lost.contains(any_name)) && imports(unit, other)) return true;
    }
    return false;
}

bool SymbolTable::sees(std::uint32_t unit, const Symbol& symbol) const {
    return symbol.unit == unit || (!symbol.is_private() && imports(unit, symbol.unit));
}

bool SymbolTable::sees_aliases_of(std::uint32_t unit, std::uint32_t other) const {
    return unit == other || (imports(unit, other) && !units_[other].is_pattern);
}

bool SymbolTable::imports(std::uint32_t unit, std::uint32_t other) const {
    return (imported_[group_of_[unit]][other / units_per_word] & bit_of_unit(other)) != 0;
}

}  // namespace migoi::compiler
