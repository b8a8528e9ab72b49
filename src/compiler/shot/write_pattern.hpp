// One pattern as a task.
#pragma once
#include "compiler/shot/loop_check.hpp"
#include "compiler/shot/write_formula.hpp"

namespace migoi::compiler::shot {

class PatternWriter {
public:
    PatternWriter(const Pattern& pattern, FileScope& scope, Support& support, LoopCheck& loops,
                  pattern::ScriptText& out)
        : pattern_(pattern),
          scope_(scope),
          support_(support),
          loops_(loops),
          out_(out),
          variables_(pattern, scope, support) {}

    void write();

private:
    // write_pattern.cpp
    void write_heading();
    void write_commands(const std::vector<Command>& body);
    void write_command(const Command& command);
    void write_assignment(const Command& command);
    void write_wait(const Command& command);
    void write_print(const Command& command);
    void write_repeat(const Command& command);
    void write_loop(const Command& command);
    void write_choice(const Command& command);

    /// The command's number at that place, or 0.
    std::string number(const Command& command, std::size_t place);
    /// The pattern may wait or vanish here.
    void note_relief();

    // write_calls.cpp
    void write_call(const Command& command);
    void write_script_call(const Command& command);
    void write_member_call(const Command& command, const std::vector<Declared>& members);
    void write_routine_call(const Command& command, Declared routine, const std::string& code);
    std::optional<Declared> choose_routine(const Command& command, const std::vector<Declared>& routines);
    void write_fire(const Command& command);
    std::optional<Declared> fired_model(const Name& name, const std::optional<FoundPattern>& found);
    /// The numbers from `first` on, which `callee` must have parameters for.
    std::string arguments_for(const Pattern* callee, const Command& command, std::size_t first);
    void report_unknown_subject(const Command& command);

    const Pattern& pattern_;
    FileScope& scope_;
    Support& support_;
    LoopCheck& loops_;
    pattern::ScriptText& out_;
    Variables variables_;
    LoopCheck::Body innermost_ = &pattern_.body;  ///< The `loop` around the command, or else the pattern.
    int open_repeats_ = 0;
};

}  // namespace migoi::compiler::shot
