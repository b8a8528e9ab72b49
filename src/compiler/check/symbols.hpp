// What the names of a program stand for, and who can see them.
#pragma once
#include <map>

#include "compiler/common/dense_map.hpp"
#include "compiler/ir/program.hpp"

namespace migoi::compiler {

class BodyChecker;
struct ModelScope;

struct Symbol {
    enum class Kind : std::uint8_t { type, model, global, routine, variable, state, track };
    enum class Progress : std::uint8_t { waiting, working, done };

    Kind kind = Kind::type;
    const ast::Decl* decl = nullptr;
    std::uint32_t unit = 0;
    ModelScope* owner = nullptr;
    Progress progress = Progress::waiting;

    ir::Type* type = nullptr;
    ModelScope* model = nullptr;
    ir::Global* global = nullptr;
    ir::Routine* routine = nullptr;
    ir::Field* variable = nullptr;
    /// The default of each field or parameter, or the one initial value of a variable.
    std::vector<std::optional<ir::Expr>> values;

    [[nodiscard]] const std::string& name() const { return decl->name.text; }
    [[nodiscard]] bool is_private() const { return decl->has(ast::Decl::is_private); }
};

using Symbols = std::vector<Symbol*>;

struct ModelScope {
    ir::Model* model = nullptr;
    Symbol* symbol = nullptr;
    ModelScope* base = nullptr;
    std::vector<ModelScope*> derived;
    bool has_lost_base = false;  ///< An error has cut it off from a base, so it may have members that are not known.
    std::set<std::uint32_t> tracks_with_initial;
    Symbols in_order;
    std::unordered_map<std::string, Symbols> members;  ///< Its own.

    /// Its own first, then those of each base.
    [[nodiscard]] Symbols find(const std::string& name) const;
    void add_member_names(std::vector<std::string>& names) const;
};

/// Where a piece of source stands.
struct Where {
    std::uint32_t unit = 0;
    ModelScope* model = nullptr;
    bool is_debug = false;
    BodyChecker* body = nullptr;  ///< Knows the local constants, in a routine.
};

class SymbolTable {
public:
    explicit SymbolTable(std::span<const ast::Unit> units);

    Symbol& make(Symbol symbol) { return all_.emplace_back(std::move(symbol)); }
    /// In the order of the units. False, and it is left out, if it has too many namesakes.
    [[nodiscard]] bool add_top_level(Symbol& symbol);
    void add_alias(std::uint32_t unit, const std::string& alias, Symbol& task) { aliases_[alias][unit] = &task; }
    void add_state(Symbol& state) { states_[state.name()].push_back(&state); }

    /// For a debugger. From now on `find` falls back on what the unit does not see, unless the name is among
    /// `reserved`, or is private in several files and public in none.
    void reveal_all_but(std::set<std::string> reserved) { unrevealed_ = std::move(reserved); }
    [[nodiscard]] bool reveals_all() const { return unrevealed_.has_value(); }

    [[nodiscard]] std::deque<Symbol>& all() { return all_; }
    /// Every top-level declaration with this name, visible or not.
    [[nodiscard]] std::span<Symbol* const> declared_as(const std::string& name) const;
    /// Those of one unit.
    [[nodiscard]] std::span<Symbol* const> declared_in(std::uint32_t unit, const std::string& name) const;
    /// Those that the unit sees, the one that shadows the others first.
    Symbols find(const std::string& name, std::uint32_t unit);
    /// Whether any model that the unit sees has such a state.
    bool has_state(const std::string& name, std::uint32_t unit);
    void add_visible_names(std::uint32_t unit, std::vector<std::string>& names);

    /// Whether the name may have been declared in text that could not be read.
    bool may_be_lost(const std::string& name, std::uint32_t unit);
    /// Also by way of other units.
    [[nodiscard]] bool imports(std::uint32_t unit, std::uint32_t other) const;

private:
    using UnitSet = std::vector<std::uint64_t>;  ///< A bit for each.

    struct Namesakes {
        Symbols all;
        Symbols shown;  ///< Without the private ones, of which every file may have one.
    };

    Symbols find_visible(const std::string& name, std::uint32_t unit);
    [[nodiscard]] Symbols find_hidden(const std::string& name) const;
    [[nodiscard]] bool sees(std::uint32_t unit, const Symbol& symbol) const;
    /// What a pattern borrows is for itself alone.
    [[nodiscard]] bool sees_aliases_of(std::uint32_t unit, std::uint32_t other) const;

    std::span<const ast::Unit> units_;
    std::deque<Symbol> all_;
    DenseMap<std::string, Namesakes> top_level_;
    DenseMap<std::string, Symbols> states_;
    DenseMap<std::string, std::map<std::uint32_t, Symbol*>> aliases_;  ///< By name, then by importer.
    std::vector<std::size_t> group_of_;  ///< For each unit. Those that import one another are one group.
    std::vector<UnitSet> imported_;      ///< For each group.
    std::optional<std::set<std::string>> unrevealed_;
};

}  // namespace migoi::compiler
