#include "compiler/shot/script_names.hpp"

#include <algorithm>
#include <array>

namespace migoi::compiler::shot {
namespace {

using ast::Decl;

/// The checker reports a cycle of bases.
constexpr int most_bases = 64;

std::optional<Sort> sort_of(const Decl& decl) {
    if (decl.kind == Decl::Kind::model) return Sort::model;
    if (decl.kind == Decl::Kind::variable) return Sort::variable;
    if (decl.kind == Decl::Kind::function || decl.kind == Decl::Kind::task) return Sort::routine;
    return std::nullopt;
}

bool is_hidden(const Decl& decl) {
    return decl.has(Decl::is_private) || (decl.kind == Decl::Kind::model && decl.has(Decl::is_debug));
}

}  // namespace

ScriptNames::ScriptNames(std::span<const ast::Unit> units) : units_(units) {
    for (std::uint32_t unit = 0; unit < units.size(); ++unit) {
        if (units[unit].is_pattern) continue;
        for (const std::string& word : units[unit].lost_words) lost_.insert(lower_case(word));
        for (const Decl& decl : units[unit].declarations) {
            add(top_level_, {unit, &decl});
            if (decl.kind != Decl::Kind::model) continue;
            for (const Decl& member : decl.members) add(members_, {unit, &member, &decl});
        }
    }
}

void ScriptNames::add(Table& table, Declared declared) {
    if (!sort_of(*declared.decl)) return;
    const std::string key = key_of(declared.decl->name);
    if (is_hidden(*declared.decl) || (declared.model != nullptr && is_hidden(*declared.model))) {
        if (!units_[declared.unit].is_library) hidden_.emplace(key, declared.decl);
    } else {
        table[key].push_back(declared);
    }
}

std::vector<Declared> ScriptNames::find(const Table& table, Sort sort, const Name& name) const {
    const auto named = table.find(key_of(name));
    if (named == table.end()) return {};
    std::vector<Declared> found = named->second;
    std::erase_if(found, [&](const Declared& each) { return sort_of(*each.decl) != sort; });
    std::ranges::stable_sort(found, {}, [&](const Declared& each) {
        return std::pair(each.name() != name.text, units_[each.unit].is_library);
    });
    return found;
}

std::vector<Declared> ScriptNames::top_level(Sort sort, const Name& name) const { return find(top_level_, sort, name); }

std::vector<Declared> ScriptNames::members(Sort sort, const Name& name) const { return find(members_, sort, name); }

std::vector<Declared> ScriptNames::members_of(Declared model, Sort sort, const Name& name) const {
    const std::vector<Declared> all = members(sort, name);
    for (int depth = 0; depth <= most_bases; ++depth) {
        std::vector<Declared> own = all;
        std::erase_if(own, [&](const Declared& member) { return member.model != model.decl; });
        if (!own.empty() || !model.decl->result) return own;
        const std::vector<Declared> bases = top_level(Sort::model, model.decl->result->name);
        if (bases.empty()) break;
        model = bases.front();
    }
    return {};
}

const Decl* ScriptNames::hidden(const Name& name) const {
    const auto found = hidden_.find(key_of(name));
    return found != hidden_.end() ? found->second : nullptr;
}

bool ScriptNames::may_be_lost(const Name& name) const { return lost_.contains(key_of(name)) || lost_.contains("*"); }

void ScriptNames::add_names(Sort sort, bool of_members, std::vector<std::string>& names) const {
    for (const auto& [key, all] : of_members ? members_ : top_level_) {
        for (const Declared& each : all) {
            if (sort_of(*each.decl) == sort) names.push_back(each.name());
        }
    }
}

std::optional<std::string> number_type(const ast::Variable& variable) {
    constexpr std::array wide{"float", "double", "int", "uint", "int64", "uint64", "bool"};
    constexpr std::array narrow{"int8", "uint8", "int16", "uint16"};
    if (!variable.type) return "";
    if (!variable.type->dimensions.empty()) return std::nullopt;
    const std::string& name = variable.type->name.text;
    if (std::ranges::count(narrow, name) != 0) return "int";
    return std::ranges::count(wide, name) != 0 ? std::optional(name) : std::nullopt;
}

}  // namespace migoi::compiler::shot
