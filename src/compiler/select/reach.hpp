// Follows names from declaration to declaration.
#pragma once
#include <deque>
#include <span>
#include <unordered_map>

#include "compiler/check/symbols.hpp"
#include "compiler/select/mentions.hpp"

namespace migoi::compiler {

struct Declared {
    std::uint32_t unit;
    const ast::Decl* decl;
};

inline bool is_debug_model(const ast::Decl& decl) {
    return decl.kind == ast::Decl::Kind::model && decl.has(ast::Decl::is_debug);
}

/// Each reason is a phrase for the report, such as `for Guard`. The first one counts.
class Reach {
public:
    /// With `is_final`, a whole file is taken without its `debug` models.
    Reach(std::span<const ast::Unit> units, bool is_final);

    /// A test is never added.
    void add(Declared declared, const std::string& reason);
    void add_file(std::uint32_t unit, const std::string& reason);
    /// Adds all that those reach.
    void close();

    [[nodiscard]] std::span<const Declared> declared_as(std::string_view name) const;
    /// Null for what is not reached.
    [[nodiscard]] const std::string* reason_for(const ast::Decl& decl) const;
    [[nodiscard]] bool is_used(std::uint32_t unit) const { return is_used_[unit]; }

private:
    struct Alias {
        std::uint32_t importer;
        std::uint32_t pattern;
    };
    /// A name that some model has a state of.
    struct StateUse {
        std::string_view name;
        Declared user;
    };

    void index_states(Declared model, const std::vector<ast::Decl>& members);
    void use_file(std::uint32_t unit, const std::string& reason);
    void run_imports_of(std::uint32_t unit);
    [[nodiscard]] bool changes_the_world(const ast::Variable& variable) const;
    [[nodiscard]] bool sees(Declared user, Declared other) const;
    void follow(Declared user);
    void follow_name(std::string_view name, Declared user, const std::string& reason);
    void provide_state(const StateUse& use);

    std::span<const ast::Unit> units_;
    bool is_final_;
    std::unordered_map<std::string_view, std::vector<Declared>> declared_;
    std::unordered_map<std::string_view, std::vector<Alias>> aliases_;
    std::unordered_map<std::string_view, std::vector<std::pair<Declared, const ast::Decl*>>> states_;
    SymbolTable sight_;  ///< Holds no symbols, but knows who imports whom.

    std::unordered_map<const ast::Decl*, std::string> reasons_;
    std::vector<bool> is_used_;
    std::vector<bool> is_run_;  ///< It is used, or imported by one that is.
    std::deque<Declared> pending_;
    std::deque<std::uint32_t> pending_files_;
    std::deque<StateUse> state_uses_;
};

}  // namespace migoi::compiler
