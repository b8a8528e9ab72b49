// Puts a debugger's probes into one routine while that is coded, and notes its scopes.
#pragma once
#include "compiler/bytecode/assembler.hpp"
#include "compiler/bytecode/debug_info.hpp"
#include "compiler/ir/program.hpp"

namespace migoi::compiler {

class Probes {
public:
    Probes(Assembler& assembler, const ir::Routine& routine, DebugInfo& info)
        : out_(assembler), routine_(routine), info_(info), scopes_(info.routines[routine.index]) {}

    void enter(Register frame);
    /// `rest` is the statement and those that follow it in its block.
    void before(std::span<const ir::Stmt> rest);
    void after_call() { emit(Probe::Kind::back, out_.line); }
    void after_wait();
    /// For an arm that is reached from a test on the line `tested`.
    void begin_arm(std::uint32_t tested) { last_line_ = tested; }
    /// Unless the last probe stands on that line.
    void reach_line(std::uint32_t line);
    void begin_turn(const ir::Stmt& loop);
    void end_turn(const ir::Stmt& loop);

    /// `home` counts only if it lies in no frame.
    void declare(const ir::Local& local, Address home);
    [[nodiscard]] std::size_t open_scope() const { return in_scope_.size(); }
    void close_scope(std::size_t opened);

private:
    void emit(Probe::Kind kind, std::uint32_t line);
    void note_nested(const ir::Stmt& statement);
    void lose_registers();
    [[nodiscard]] bool is_hidden(const ir::Stmt& statement) const;
    [[nodiscard]] bool is_states_loop(const ir::Stmt& loop) const;
    [[nodiscard]] bool is_written_loop(const ir::Stmt& loop) const;

    Assembler& out_;
    const ir::Routine& routine_;
    DebugInfo& info_;
    RoutineScopes& scopes_;
    std::vector<std::size_t> in_scope_;
    std::uint32_t last_line_ = 0;
    bool awaits_variables_ = false;  ///< A loop on one line has its probe after its own variable.
};

}  // namespace migoi::compiler
