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

/// `members` are in the order of their models.
std::span<const Declared> owned_by(Declared model, std::span<const Declared> members) {
    const auto is_earlier = [&](const Declared& member) {
        return member.unit != model.unit ? member.unit < model.unit : member.model < model.decl;
    };
    const auto is_owned = [&](const Declared& member) { return member.model == model.decl; };
    const auto first = std::partition_point(members.begin(), members.end(), is_earlier);
    return {first, std::find_if_not(first, members.end(), is_owned)};
}

}  // namespace

ScriptNames::ScriptNames(std::span<const ast::Unit> units) : units_(units) {
    for (std::uint32_t unit = 0; unit < units.size(); ++unit) {
        if (units[unit].is_pattern) continue;
        for (const std::string& word : units[unit].lost_words) lost_.insert(lower_case(word));
        std::unordered_map<std::string_view, std::uint32_t> counts;
        for (const Decl& decl : units[unit].declarations) {
            if (const std::uint32_t earlier = counts[decl.name.text]++; earlier > 0) overloads_.emplace(&decl, earlier);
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

std::span<const Declared> ScriptNames::named(const Table& table, const Name& name) {
    const auto found = table.find(key_of(name));
    return found != table.end() ? std::span<const Declared>(found->second) : std::span<const Declared>();
}

std::vector<Declared> ScriptNames::likeliest_first(std::span<const Declared> namesakes, Sort sort,
                                                   const Name& name) const {
    std::vector<Declared> found(namesakes.begin(), namesakes.end());
    std::erase_if(found, [&](const Declared& each) { return sort_of(*each.decl) != sort; });
    std::ranges::stable_sort(found, {}, [&](const Declared& each) {
        return std::pair(each.name() != name.text, units_[each.unit].is_library);
    });
    return found;
}

std::vector<Declared> ScriptNames::top_level(Sort sort, const Name& name) const {
    return likeliest_first(named(top_level_, name), sort, name);
}

std::vector<Declared> ScriptNames::members(Sort sort, const Name& name) const {
    return likeliest_first(named(members_, name), sort, name);
}

std::vector<Declared> ScriptNames::members_of(Declared model, Sort sort, const Name& name) const {
    const std::span<const Declared> all = named(members_, name);
    for (int depth = 0; depth <= most_bases; ++depth) {
        std::vector<Declared> own = likeliest_first(owned_by(model, all), sort, name);
        if (!own.empty() || !model.decl->result) return own;
        const std::vector<Declared> bases = top_level(Sort::model, model.decl->result->name);
        if (bases.empty()) break;
        model = bases.front();
    }
    return {};
}

std::uint32_t ScriptNames::overload_of(Declared declared) const {
    const auto found = overloads_.find(declared.decl);
    return found != overloads_.end() ? found->second : 0;
}

const Decl* ScriptNames::hidden(const Name& name) const {
    const auto found = hidden_.find(key_of(name));
    return found != hidden_.end() ? found->second : nullptr;
}

bool ScriptNames::may_be_lost(const Name& name) const { return lost_.contains(key_of(name)) || lost_.contains("*"); }

std::vector<std::string> ScriptNames::names_in(const Table& table, Sort sort) {
    std::vector<std::string> names;
    for (const auto& [key, all] : table) {
        for (const Declared& each : all) {
            if (sort_of(*each.decl) == sort) names.push_back(each.name());
        }
    }
    return names;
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
