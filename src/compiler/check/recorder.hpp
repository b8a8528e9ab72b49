// Takes down in an `Index` what the checker finds each name to stand for.
#pragma once
#include "compiler/check/symbols.hpp"
#include "compiler/syntax/index.hpp"
#include "compiler/syntax/revision.hpp"

namespace migoi::compiler {

class Recorder {
public:
    /// Where a declaration stands. Fields and the members of enums have no symbol.
    struct Home {
        std::uint32_t unit = 0;
        const ast::Decl* parent = nullptr;
        const Symbol* symbol = nullptr;
    };

    Recorder(Index& index, const Sources& sources, std::span<const ast::Unit> units, SymbolTable& symbols)
        : index_(index), sources_(sources), units_(units), symbols_(symbols), out_(&index.occurrences[nullptr]) {}

    /// Once every declaration has its symbol and its type.
    void declarations();
    /// Once the overrides are known.
    void replacements();
    /// What follows takes the place of all that was recorded for this routine. Null ends it.
    void enter_body(const ast::Decl* routine);
    /// Moves what lies in or points into a source that has been edited.
    void follow(std::uint32_t source, const Revision& revision);

    void symbol(const ast::Name& name, const Symbol& meant, std::uint32_t unit);
    void type(const ast::Name& name, const ir::Type* meant, const Where& where);
    /// Does nothing unless the type has such a field or enum member.
    void field(const ast::Name& name, const ir::Type* whole);
    /// The same in a literal, where the cursor may stand for it.
    void given_field(const ast::Name& name, const ir::Type* whole, const Where& where);
    void local(Span use, const ast::Name& declared, const ir::Local& variable);
    void label(Span use, Span declared);
    /// For the name of a state outside every model that has one.
    void foreign_state(Span use);
    /// The states that the expression chooses among are meant for instances of this model.
    void states_for(const ast::Expr& source, const ModelScope* model);
    void built_in(Span use, const ir::Expr& result);
    void cursor(CursorContext context) { index_.cursor = std::move(context); }

    [[nodiscard]] const Home& home_of(const ast::Decl* decl) const { return homes_.at(decl); }
    /// Null for a type that no script declares.
    [[nodiscard]] const ast::Decl* declaration_of(const ir::Type* type) const;
    /// The source of the unit as the user wrote it.
    [[nodiscard]] std::uint32_t written_source(std::uint32_t unit) const;

private:
    void add(const Occurrence& occurrence);
    void add_declarations(const std::vector<ast::Decl>& all, Home home);
    void add_imports(const ast::Unit& unit);
    void add_handler(const ast::Decl& handler);
    void add_pattern(const ast::Name& name, const Symbol& task, std::uint32_t unit);

    Index& index_;
    const Sources& sources_;
    std::span<const ast::Unit> units_;
    SymbolTable& symbols_;
    std::vector<Occurrence>* out_;
    std::unordered_map<const ast::Decl*, Home> homes_;
    std::unordered_map<const ir::Type*, const ast::Decl*> types_;
};

}  // namespace migoi::compiler
