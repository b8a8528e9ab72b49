// What the scripts of a program declare, as a pattern sees it: all of them, and in any letter case.
#pragma once
#include <span>
#include <unordered_map>
#include <unordered_set>

#include "compiler/shot/file.hpp"

namespace migoi::compiler::shot {

enum class Sort : std::uint8_t { model, variable, routine };

struct Declared {
    std::uint32_t unit = 0;
    const ast::Decl* decl = nullptr;
    const ast::Decl* model = nullptr;  ///< The one that it is a member of.

    [[nodiscard]] const std::string& name() const { return decl->name.text; }
    [[nodiscard]] Declared owner() const { return {unit, model}; }
};

class ScriptNames {
public:
    /// Leaves out what is `private`, and `debug` models.
    explicit ScriptNames(std::span<const ast::Unit> units);

    /// The likeliest comes first: one spelt exactly so, and a script's before a library's.
    [[nodiscard]] std::vector<Declared> top_level(Sort sort, const Name& name) const;
    /// Of any model.
    [[nodiscard]] std::vector<Declared> members(Sort sort, const Name& name) const;
    /// Of this model, or else of the nearest base that has any.
    [[nodiscard]] std::vector<Declared> members_of(Declared model, Sort sort, const Name& name) const;

    /// How many declarations of its name come before this top-level one in its file.
    [[nodiscard]] std::uint32_t overload_of(Declared declared) const;

    /// A declaration that was left out.
    [[nodiscard]] const ast::Decl* hidden(const Name& name) const;
    /// Whether the name may have been declared in text that could not be read.
    [[nodiscard]] bool may_be_lost(const Name& name) const;

    [[nodiscard]] std::vector<std::string> top_level_names(Sort sort) const { return names_in(top_level_, sort); }
    [[nodiscard]] std::vector<std::string> member_names(Sort sort) const { return names_in(members_, sort); }

private:
    /// By key. The declarations of each are in the order of the units and of their text.
    using Table = std::unordered_map<std::string, std::vector<Declared>>;

    void add(Table& table, Declared declared);
    static std::span<const Declared> named(const Table& table, const Name& name);
    static std::vector<std::string> names_in(const Table& table, Sort sort);
    [[nodiscard]] std::vector<Declared> likeliest_first(std::span<const Declared> namesakes, Sort sort,
                                                        const Name& name) const;

    std::span<const ast::Unit> units_;
    Table top_level_;
    Table members_;
    std::unordered_map<std::string, const ast::Decl*> hidden_;
    std::unordered_map<const ast::Decl*, std::uint32_t> overloads_;  ///< Only those above 0.
    std::unordered_set<std::string> lost_;
};

/// The type to which a formula converts for this variable or parameter. It is empty where only the checker can tell,
/// and nothing if it is not a number or a `bool`.
std::optional<std::string> number_type(const ast::Variable& variable);

}  // namespace migoi::compiler::shot
