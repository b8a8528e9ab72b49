// The checker's view of the whole program. Declarations need no order, so each is resolved when it is first needed.
#pragma once
#include <functional>
#include <memory>

#include "compiler/check/conversions.hpp"
#include "compiler/check/limits.hpp"
#include "compiler/check/recorder.hpp"
#include "compiler/check/symbols.hpp"
#include "compiler/syntax/revision.hpp"

namespace migoi::compiler {

class Checker {
public:
    Checker(const Sources& all_sources, std::span<const ast::Unit> all_units, Diagnostics& reports, ir::Program& output)
        : sources(all_sources),
          units(all_units),
          diagnostics(reports),
          program(output),
          build(output.types),
          conversions(build, reports),
          expansion(output.types, reports),
          symbols(all_units) {}

    /// Applies the language's rules, and fills the program in, with its effects inferred.
    void run();

    // edits.cpp. After a `run` with `keeps_drafts` and without errors, these follow edits that are inside routines.
    /// Takes note that a unit, and its source, have just been replaced.
    void revise(std::uint32_t unit, const Revision& revision);
    /// Checks again what the revisions since `settle` have touched, and gives those routines, fresh for `ir::lower`.
    /// Nothing if there is no error but the types would be numbered otherwise, or if `expansion` is exhausted; the
    /// checker is then of no more use.
    std::optional<std::vector<ir::Routine*>> recheck();
    /// Takes note that every routine is lowered and has nothing to report.
    void settle();

    // bodies.cpp
    /// Puts the text of an id, asset or state in `Program::names`, for as long as the code that mentions it is there.
    void mention(const std::string& name);

    // resolve_types.cpp
    /// A struct that is named is complete, unless it lies behind `[]` or in a map.
    const ir::Type* resolve_type(const ast::TypeName& name, const Where& where);
    /// Like `resolve_type`, but refuses `void`.
    const ir::Type* value_type(const ast::TypeName& name, const Where& where);
    /// Null, and nothing is reported, if the name is not a type's.
    const ir::Type* find_type(const std::string& name, std::uint32_t unit);
    const ir::Type* named_type(const ast::Name& name, const Where& where);
    const ir::Type* complete(const ir::Type* type, Span use);
    /// The place of a field among its type's, or of a member in its enum.
    [[nodiscard]] std::optional<std::size_t> place_of(const ir::Type* type, const std::string& name) const;
    /// What a variable holds at first: zero, but for the defaults of struct fields.
    ir::Expr default_value(const ir::Type* type, Span use);
    /// The value of a field that a literal leaves out.
    ir::Expr default_field(const ir::Type* type, std::size_t index, Span use);

    // resolve_values.cpp
    /// False, after an error, if the symbol needs itself.
    bool resolve(Symbol& symbol, Span use);
    /// Reports a value that the compiler cannot work out.
    ir::Expr constant(const ast::Expr& source, const ir::Type* type, const Where& where, bool must_be_known = false);
    [[nodiscard]] static Where where_of(const Symbol& symbol);

    // declare.cpp
    ir::Routine& add_routine(ir::RoutineKind kind, const Where& where, const std::string& name, Span span);
    void report_duplicate(const ast::Name& name, Span earlier);
    /// Whether it pays to look for what an unknown name may have been meant as.
    bool wants_suggestion(const std::string& name, std::uint32_t unit);
    /// Says that the name is unknown, or why it cannot be seen from here.
    void report_unknown(Code code, std::string_view what, const ast::Name& name, const Where& where,
                        std::vector<std::string> candidates);

    [[nodiscard]] ModelScope* scope_of(const ir::Model* model) const { return scopes_by_model_.at(model); }
    [[nodiscard]] std::uint32_t line_of(Span span) const { return sources[span.file].original_line(span.begin); }

    const Sources& sources;
    std::span<const ast::Unit> units;
    Diagnostics& diagnostics;
    ir::Program& program;
    ir::Builder build;
    Conversions conversions;
    Expansion expansion;
    SymbolTable symbols;
    std::uint32_t depth = 0;
    bool keeps_drafts = false;
    /// Hears of each declaration whose body `run` has checked, and will not read again.
    std::function<void(const ast::Decl&)> on_body_checked;
    std::unique_ptr<Recorder> recorder;  ///< Null unless an editor has asked.

private:
    /// A body to check once every declaration is known, with all that checking it has added to the program.
    struct Body {
        ir::Routine* routine;
        const ast::Decl* decl;  ///< Null for code that was written along with a declaration, such as an initialiser.
        Where where;
        std::vector<ir::Routine*> nested;
        std::vector<std::string> names;
        std::vector<core::AssetUse> assets;
        std::uint64_t expanded_parts = 0;
        std::uint32_t types_before = 0;
        std::uint32_t types_after = 0;
        std::unique_ptr<ir::Routine> draft;  ///< The routine as the declarations left it.
        bool is_stale = false;
    };

    // bodies.cpp
    void check_body(Body& body);
    void check_bodies();
    /// Adds every routine that no body accounts for.
    void add_written_bodies();
    /// Undoes `check_body` and the passes.
    void restore(Body& body);
    void gather_assets();
    void index_bodies();

    // edits.cpp
    void move_body(Body& body, const Revision& revision);
    void spoil(Body& body);
    bool recheck_body(Body& body);
    /// The same as `number_routines`, when no other bodies have been checked since.
    void renumber_routines(std::span<Body* const> checked);
    std::vector<Body*> spoil_users(std::span<const ir::Routine* const> new_effects,
                                   std::span<const ir::Routine* const> new_needs);
    [[nodiscard]] std::vector<ir::Routine*> stale_routines() const;

    // declare.cpp
    void declare_unit(std::uint32_t unit);
    Symbol& declare(const ast::Decl& decl, const Where& where);
    void declare_members(ModelScope& scope, const std::vector<ast::Decl>& members);
    void refuse_overload(const Symbol& symbol);
    void declare_types();
    void declare_aliases(std::uint32_t unit);
    void report_duplicates(const Symbol& symbol);
    [[nodiscard]] std::string unique_name(const Symbol& symbol) const;

    // resolve_types.cpp
    const ir::Type* base_type(const ast::TypeName& name, const Where& where);
    const ir::Type* map_type(const ast::TypeName& name, const Where& where);
    const ir::Type* fixed_array_type(const ir::Type* element, const ast::Expr& length, const Where& where);
    /// Gives the error type in place of one that is beyond them.
    const ir::Type* within_limits(const ir::Type* type, Span span);
    bool has_defaults(const ir::Type* type);
    void add_place(const Symbol& type, std::size_t place);
    void resolve_struct(Symbol& symbol);
    void resolve_enum(Symbol& symbol);

    // resolve_values.cpp
    void resolve_global(Symbol& symbol);
    void resolve_variable(Symbol& symbol);
    ir::Routine& add_initialiser(const Symbol& symbol, const Where& where);
    [[nodiscard]] std::string key_prefix(const Symbol& symbol) const;
    void resolve_signature(Symbol& symbol);
    void resolve_parameter(Symbol& symbol, const ast::Variable& parameter);

    // externs.cpp
    ir::Type& add_component(ir::Type fields);
    void check_component(const Symbol& symbol);
    void resolve_extern_task(const Symbol& symbol);

    // models.cpp
    /// Where each state and track stands among a model's, by its name.
    struct PartPlaces {
        std::unordered_map<std::string, std::uint32_t> states;
        std::unordered_map<std::string, std::uint32_t> tracks;
    };
    void link_models();
    void pay_for_inheritance();
    void find_base(ModelScope& scope);
    bool starts_at_zero(const ast::Variable& variable, std::uint32_t unit);
    void number_family(ModelScope& scope);
    void inherit(ModelScope& scope);
    void resolve_override(Symbol& symbol);
    void add_parts(ModelScope& scope, const std::vector<ast::Decl>& members, std::uint32_t track, PartPlaces& places);
    void add_state(ModelScope& scope, const ast::Decl& decl, std::uint32_t track, PartPlaces& places);
    void add_handler(ModelScope& scope, const ast::Decl& decl, const std::string& state,
                     std::vector<ir::Handler>& handlers);
    void report_repeated_handlers(std::span<const ir::Handler> handlers);
    ir::Routine& add_part(ir::RoutineKind kind, ModelScope& scope, const ast::Decl& decl, const std::string& title,
                          const std::string& name);
    void finish_model(ModelScope& scope);
    void write_defaults(ModelScope& scope) const;

    // check.cpp
    void choose_main();
    void lay_out_variables();
    static void sort_routines(ir::File& file);
    void number_routines();

    // whole_program.cpp
    void order_initialisers();
    void check_purity(const ir::Routine& routine);

    std::deque<ModelScope> model_scopes_;
    DenseMap<const ir::Model*, ModelScope*> scopes_by_model_;
    DenseMap<const ir::Type*, Symbol*> type_symbols_;
    std::unordered_map<const ir::Type*, std::unordered_map<std::string, std::size_t>> places_;  ///< See `place_of`.
    std::unordered_map<const ir::Type*, bool> has_defaults_;
    std::vector<Body> bodies_;
    Body* current_body_ = nullptr;
    std::uint32_t type_count_ = 0;                 ///< At the end of `run`.
    std::vector<core::AssetUse> declared_assets_;  ///< Those outside the bodies.
    std::unordered_map<std::string, std::size_t> mentions_;
    std::vector<ir::Routine*> spare_routines_;
    std::set<const Body*> bodies_with_assets_;
    std::vector<std::vector<Body*>> bodies_by_unit_;
    std::vector<Body*> stale_bodies_;
    std::vector<std::uint32_t> first_routines_;  ///< In `Program::routines`, for each file and for the end.
};

/// Whether two routines have the same parameter types.
bool have_same_parameters(const ir::Routine& left, const ir::Routine& right);
/// Whether the type of one has been reported as wrong.
bool has_broken_parameter(const ir::Routine& routine);

}  // namespace migoi::compiler
