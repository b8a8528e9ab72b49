// Checks the code of one routine, and of the branches, `defer`s and filters written in it.
#pragma once
#include "compiler/check/checker.hpp"
#include "compiler/check/overloads.hpp"

namespace migoi::compiler {

/// Whether a value is made of literals and constants alone.
bool is_constant(const ir::Expr& value);

/// For a static member, which has no use for the handle before its dot: any code that gives the handle still runs.
ir::Expr after_evaluating(ir::Expr handle, ir::Expr member);

/// For a debugger: code that is checked from now on sees past `private` and past a missing import.
void reveal_all_names(Checker& checker);

class BodyChecker {
public:
    BodyChecker(Checker& checker, ir::Routine& routine, const Where& where)
        : checker_(checker),
          diagnostics_(checker.diagnostics),
          build_(checker.build),
          conversions_(checker.conversions),
          recorder_(checker.recorder.get()),
          where_{where.unit, where.model, where.is_debug, this},
          own_context_{&routine} {}

    void check_routine(const ast::Decl& decl);
    /// `declared` is null if the value is to give the type.
    ir::Expr initial_value(const ast::Variable& variable, const ir::Type* declared);
    /// With `must_be_known`, for a scalar that the compiler itself needs.
    ir::Expr constant(const ast::Expr& source, const ir::Type* wanted, bool must_be_known = false);

    enum class Watched : std::uint8_t { value, condition, assignment };
    /// For a debugger: makes the expression the routine's body, and sets its result. See `Watch`.
    void check_watch(const ast::Expr& source, Watched watched);

private:
    using Expr = ir::Expr;
    using Type = ir::Type;
    using Exprs = std::vector<Expr>;

    struct Binding {
        ast::Name name;
        ir::Local* local = nullptr;
        std::optional<Expr> constant;
        std::optional<std::size_t> shadowed;  ///< The place of the one with this name before it.
    };

    struct JumpTarget {
        std::string name;
        ir::Label label = 0;
        bool is_loop = false;
        bool is_block = false;
        Span span;  ///< Of its name.
    };

    /// The routine that statements are going into.
    struct Context {
        ir::Routine* routine = nullptr;
        Context* outer = nullptr;
        std::vector<JumpTarget> targets;
        ir::Label end_of_part = 0;      ///< Where `return` goes in a state.
        ir::Local* returned = nullptr;  ///< Set by a branch of the current `race` or `sync` that does `return`.
        bool is_exit = false;
    };

    /// A call as written: `receiver.name(arguments)`.
    struct Call {
        ast::Name name;
        Span span;
        Exprs arguments;  ///< With the receiver first.
        bool has_receiver = false;
    };

    /// Ends the locals that are declared while it lives.
    class Scope {
    public:
        explicit Scope(BodyChecker& body)
            : body_(body), outer_start_(std::exchange(body.scope_start_, body.bindings_.size())) {}
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() { body_.unbind_from(std::exchange(body_.scope_start_, outer_start_)); }

    private:
        BodyChecker& body_;
        std::size_t outer_start_;
    };

    /// Gives the statements that `work` emits, in a scope of their own.
    template <class Work>
    ir::Block gather(const Work& work) {
        const Scope scope(*this);
        ir::Block gathered;
        ir::Block* outer = std::exchange(out_, &gathered);
        work();
        out_ = outer;
        gathered.shrink_to_fit();
        return gathered;
    }

    /// Makes one expression of the statements that `work` emits and the value that it gives.
    template <class Work>
    Expr sequence(const Work& work) {
        Expr result;
        ir::Block statements = gather([&] { result = work(); });
        return result.is_error() ? result : ir::sequence(std::move(statements), std::move(result));
    }

    // routines.cpp
    void check_state(const ast::Decl& decl);
    void check_state_part(const ast::Stmt& body, const std::string& name);
    void finish_routine(const ast::Stmt& body);
    ir::Routine& add_nested(ir::RoutineKind kind, const std::string& title, Span span);
    void check_nested(ir::Routine& nested, const ast::Stmt& body);
    void defer(const ast::Stmt& source);
    void return_from(const ast::Stmt& source);
    void emit_return(Context& context);

    // statements.cpp
    void statement(const ast::Stmt& source);
    void statement_by_kind(const ast::Stmt& source);
    ir::Block body_of(const ast::Stmt& source);
    void note_braces(const ast::Stmt& source);
    void declare(const ast::Variable& variable);
    void destructure(const ast::Stmt& source);
    void expression_statement(const ast::Expr& source);
    void if_else(const ast::Stmt& source);
    void switch_on(const ast::Stmt& source);
    ir::Stmt switch_case(const ast::Stmt& source, const Type* type, std::map<std::string, Span>& seen);
    ir::Stmt switch_as_chain(Expr subject, ir::Stmt choice);
    void emit(ir::Stmt statement);
    void refuse_debug_calls();
    ir::Local* add_variable(const ast::Name& name, const Type* type);
    void bind(Binding binding);
    void unbind_from(std::size_t first);
    /// Evaluates a value now, and gives a way to read it later.
    Expr hold(Expr value, const std::string& name);

    // loops.cpp
    void while_loop(const ast::Stmt& source);
    void for_loop(const ast::Stmt& source);
    void for_range(const ast::Stmt& source);
    void for_each(const ast::Stmt& source);
    void count(ir::Local* counter, Expr end, ir::Label label, ir::Block body);
    ir::Label begin_target(const ast::Stmt& source, bool is_loop);
    ir::Block loop_body(const ast::Stmt& source);
    void jump(const ast::Stmt& source);

    // waits.cpp
    /// Emits the wait, and gives its result. `result_name` is null if that is not wanted.
    Expr wait(const ast::Expr& source, const ast::Name* result_name);
    Expr wait_for(const ast::Expr& source, const ast::Name* result_name);
    Expr wait_event(const ast::Expr& source, const Type* event, const ast::Name* result_name);
    void emit_wait(ir::Wait point, Expr flow);
    void emit_wait_a_frame(ir::WaitKind kind);
    bool may_wait(Span span, std::string_view what);
    /// The entity that a task is to run on, or nothing for the running code's own.
    std::optional<Expr> entity_of_task(Expr& task);
    Expr start(const ast::Expr& source);
    void branches(const ast::Stmt& source);
    void every(const ast::Stmt& source);
    void go(const ast::Stmt& source);
    void stop(const ast::Stmt& source);
    ir::Local* add_lasting(const std::string& name, const Type* type) const;

    // expressions.cpp
    /// May give a literal that is still flexible, a place of a storage type, or nothing.
    Expr expression(const ast::Expr& source);
    Expr expression_by_kind(const ast::Expr& source);
    /// Like `expression`, but refuses what has no value.
    Expr operand(const ast::Expr& source);
    Expr value(const ast::Expr& source) { return conversions_.settle(operand(source)); }
    Expr value(const ast::Expr& source, const Type* type) { return conversions_.coerce(operand(source), type); }
    Expr condition(const ast::Expr& source) { return value(source, type(ir::TypeKind::boolean)); }
    /// Like `operand` where a wait may stand.
    Expr right_side(const ast::Expr& source, const ast::Name& name);
    Exprs operands(std::span<const ast::Expr> sources);
    Expr integer(const ast::Expr& source, bool is_negated);
    Expr real(const ast::Expr& source);
    Expr token(ir::TypeKind kind, const std::string& name);
    Expr interpolation(const ast::Expr& source);
    Expr as_text(Expr part);
    Expr open_list(const ast::Expr& source);
    Expr index(const ast::Expr& source);
    Expr cast(const ast::Expr& source);
    Expr choice(const ast::Expr& source);

    // names.cpp
    [[nodiscard]] const Binding* find_binding(const std::string& name) const;
    /// Whether a script has given the name a meaning here, which then shadows the built-in one.
    bool is_declared(const std::string& name);
    bool is_super(const ast::Expr& source);
    /// The type that the expression names, if it is a name that stands for nothing else here.
    const Type* type_named_by(const ast::Expr& source);
    Expr name(const ast::Name& name);
    std::optional<Expr> builtin_name(const ast::Name& name);
    Expr read(ir::Local* local);
    Expr symbol_value(Symbol& symbol, const ast::Name& name, std::optional<Expr> instance);
    Expr member(const ast::Expr& source);
    Expr type_member(const Type* named, const ast::Name& name);
    std::optional<Expr> handle_member(Expr& handle, const ast::Name& name);
    std::optional<Expr> value_member(Expr& whole, const ast::Name& name);
    std::optional<Expr> body_property(Expr entity, const std::string& name);
    Expr self(Span span, std::string_view user);
    Expr me();
    Expr instance_of(Expr handle);
    bool can_access(const Symbol& member, Span use);
    /// False if no enum has such a member.
    bool report_bare_enum_member(const ast::Name& name);
    Expr unknown_name(const ast::Name& name, std::string_view what);
    Expr unknown_member(const Type* of, const ast::Name& name);

    // operators.cpp
    Expr unary(const ast::Expr& source);
    Expr binary(const ast::Name& op, Expr left, Expr right);
    Expr logic(const ast::Name& op, Expr left, Expr right);
    Expr joined(Expr left, Expr right);
    Expr first_not_null(const ast::Name& op, Expr left, Expr right);
    std::optional<Expr> comparison(const std::string& op, Expr& left, Expr& right);
    Expr same_handles(Expr left, Expr right, const Type* common);
    Expr apply_operator(const ast::Name& op, Exprs operands);

    // assignments.cpp
    void assignment(const ast::Expr& source);
    Expr assignment_value(const ast::Expr& source);
    void assign_several(const ast::Expr& source);
    void change(Expr place, const ast::Name& op, Expr right, std::optional<Expr> old_value);
    Expr target(const ast::Expr& source);
    /// Evaluates a place's indices and handles now, so that it can be used more than once.
    Expr pinned(Expr place);
    bool require_mutable(const Expr& place);

    // calls.cpp
    /// Also gives a `new_task`, which only `wait` and `start` accept.
    Expr call(const ast::Expr& source);
    std::optional<Expr> static_call(const ast::Expr& source);
    Expr resolve_call(Call& call);
    std::optional<Expr> call_routine(const Symbols& symbols, Call& call, std::size_t skipped,
                                     std::optional<Expr> receiver, std::vector<Overload>& tried);
    Expr finish_call(Symbol& symbol, const Call& call, Exprs arguments, std::optional<Expr> receiver);
    std::optional<Expr> call_builtin(std::string_view name, Exprs& arguments, std::vector<Overload>& tried);
    Exprs passed(const Overload& overload, std::span<Expr> arguments);
    Expr no_overload(const Call& call, const std::vector<Overload>& tried);

    // special_calls.cpp
    /// For the built-ins that take something other than values: a model, a track, a function, or a literal path.
    std::optional<Expr> call_by_form(const ast::Name& name, const ast::Expr* receiver,
                                     std::span<const ast::Expr> sources);
    std::optional<Expr> call_by_values(Call& call);
    std::optional<Expr> array_call(Call& call);
    std::optional<Expr> event_call(Call& call);
    Expr find_instances(const ast::Name& name, const Type* model, std::span<const ast::Expr> sources);
    Expr assertion(const ast::Name& name, std::span<const ast::Expr> sources);
    /// The task of the pattern file whose alias this is, or null.
    const Symbol* pattern_file_named_by(const ast::Expr& alias);
    /// `boss.fan(5)`, where `boss` is the alias of a pattern file. Nothing if it is not.
    std::optional<Expr> named_pattern(const ast::Expr& alias, const ast::Name& name,
                                      std::span<const ast::Expr> sources);
    Expr sort_with(const ast::Expr& array, const ast::Name& function);
    Expr goes_first(const ast::Name& function, Expr later, Expr earlier);
    Expr wrong_arguments(const ast::Name& name, std::string_view usage);

    // externs.cpp
    void write_extern_task();
    /// Declares the extern for one part of the task, with these as its parameters, and gives its call.
    ir::Stmt call_task_part(core::ExternRole role, const std::string& name, const std::vector<ir::Local*>& arguments);
    std::optional<Expr> component_field(const Expr& handle, const std::string& name);
    Expr attach_component(const ast::Expr& source, const Type* handle, Expr entity);

    // recording.cpp, only with a recorder.
    /// If this is the editor's cursor, alone or after a dot, takes down what could stand there and reports an error.
    bool stands_for_cursor(const ast::Expr& source);
    void record(const ast::Expr& source, const Expr& result);

    // watches.cpp
    Expr assign_and_keep(const ast::Expr& source);

    // objects.cpp
    Expr construct(const Type* made, Call& call);
    Expr vector(const Type* made, Call& call);
    Expr object(const ast::Expr& source);
    /// `spawn`, or with an entity `attach`.
    Expr spawn(const ast::Expr& source, std::optional<Expr> entity);
    std::optional<Expr> spawned_field(const Expr& made, const ast::Name& name);
    void refuse_repeated_fields(const ast::Expr& source);
    bool pay_for_omitted_fields(const Type* made, const ast::Expr& source);

    [[nodiscard]] ir::Routine& routine() const { return *context_->routine; }
    [[nodiscard]] const Type* type(ir::TypeKind kind) const { return build_.type(kind); }
    [[nodiscard]] Expr error(Span span) const { return conversions_.error(span); }

    Checker& checker_;
    Diagnostics& diagnostics_;
    const ir::Builder& build_;
    const Conversions& conversions_;
    Recorder* recorder_;
    Where where_;
    Context own_context_;
    Context* context_ = &own_context_;
    ir::Block* out_ = nullptr;
    std::vector<Binding> bindings_;
    std::unordered_map<std::string, std::size_t> innermost_;  ///< For each name, the place of its last binding.
    std::size_t scope_start_ = 0;
    std::uint32_t line_ = 0;
    const ast::Stmt* statement_ = nullptr;
    std::string nesting_ = "body";  ///< See `core::ResumeInfo::nesting`.
    std::uint32_t nested_count_ = 0;
    bool has_unreadable_code_ = false;
    ir::Local* sender_ = nullptr;         ///< In a state or task that mentions `sender`: that of its last event.
    std::vector<ast::Name> debug_calls_;  ///< Those of the current statement, which must turn out to be `debug` code.
};

}  // namespace migoi::compiler
