// Spells one routine out as a C++ function.
#pragma once
#include "compiler/cpp/debug_names.hpp"
#include "compiler/cpp/file_context.hpp"
#include "compiler/cpp/line_writer.hpp"

namespace migoi::compiler::cpp {

/// As in the header: without the model's name, and with the parameters' own.
std::string declaration_of(const ir::Routine& routine, FileContext& context);

class RoutineWriter {
public:
    RoutineWriter(FileContext& context, const ir::Routine& routine)
        : context_(context),
          names_(context.names),
          routine_(routine),
          scope_(names_.members_of(routine.model), &names_.of(routine.file).defined) {}

    std::string write();
    /// Of what `write` has written.
    DebugRoutine take_debug_names();
    /// For a function of a base module: one that calls it through the runtime, by its `link` within its file.
    std::string write_import(std::uint32_t link);

private:
    using Expr = ir::Expr;
    using Stmt = ir::Stmt;

    enum class Access : std::uint8_t { read, write, replace };

    /// A C++ loop or `switch` around the statement that is being written.
    struct Enclosing {
        ir::Label label;
        bool is_loop;
        bool can_continue;
    };

    // routine_writer.cpp
    std::string head();
    void survey();
    void prologue();
    std::string declare(const ir::Local* local);
    void note_for_debugger(const ir::Local* local, DebugLocal described);

    // statements.cpp
    void statements(std::span<const Stmt> all);
    void statement(const Stmt& statement);
    /// Without its semicolon.
    std::string simple(const Stmt& statement);
    std::string let(const Stmt& statement);
    std::string assignment(const Expr& target, const Expr& value);
    std::string update(const Stmt& statement);
    std::string jump(const Stmt& statement);
    void block(const Stmt& block);
    void if_else(const Stmt& chain);
    void switch_on(const Stmt& choice);
    void loop(const Stmt& loop, const std::string& start);
    /// Writes the label if a `goto` has needed it.
    void land(const std::string& prefix, ir::Label label);
    [[nodiscard]] std::string label_name(const std::string& prefix, ir::Label label) const;

    // expressions.cpp
    Code code(const Expr& value);
    std::string text(const Expr& value) { return code(value).text; }
    /// For a callee that only reads it.
    std::string borrowed(const Expr& value) { return text(value.is(Expr::Kind::move) ? value.operands[0] : value); }
    std::string place(const Expr& value, Access access);
    std::string component(const Expr& value, Access access);
    std::string element(const Expr& value, Access access);
    std::string local(const ir::Local* local);
    std::string global(const ir::Global* global);
    Code operation(const Expr& value);
    Code logic(const Expr& value);
    Code reinterpreted(const Expr& value);
    std::string aggregate(const Expr& value);
    std::string parts(std::span<const Expr> values);
    std::string call(const Expr& value);
    std::string expand(std::string_view pattern, std::span<const Code> operands, const ir::Type* result,
                       const ir::Type* subject);
    std::string hole(std::string_view name, std::span<const Code> operands, const ir::Type* result,
                     const ir::Type* subject);
    std::string builtin(const Expr& value);
    [[nodiscard]] std::string support(const std::string& name) const {
        return local_names_.contains(name) || scope_.has(name) ? "lib::" + name : context_.support(name);
    }

    FileContext& context_;
    const Names& names_;
    LineWriter out_;
    const ir::Routine& routine_;
    ScriptBlocks blocks_{routine_};
    NameScope scope_;
    std::unordered_set<std::string> local_names_;
    std::string me_;  ///< Empty unless a routine with an instance uses its entity.
    std::unordered_map<const ir::Local*, std::string> locals_;
    std::unordered_map<const ir::Routine*, std::string> frames_;
    std::map<std::string_view, std::pair<const ir::File*, std::string>> variables_;  ///< By the file's name.
    std::unordered_set<const ir::Local*> changed_;
    std::unordered_set<std::string> needed_labels_;
    std::vector<Enclosing> enclosing_;
    std::vector<DebugLocal> debug_locals_;
};

}  // namespace migoi::compiler::cpp
