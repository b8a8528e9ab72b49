// Commands as script statements. They act on a variable `thread`, and read `$1` as `p1`.
#pragma once
#include "compiler/bulletml/analysis.hpp"
#include "compiler/bulletml/support.hpp"

namespace migoi::compiler::bulletml {

class CommandWriter {
public:
    CommandWriter(const Pattern& pattern, const std::vector<Behaviour>& behaviours,
                  const std::vector<std::string>& names, ScriptText& out)
        : pattern_(pattern), behaviours_(behaviours), names_(names), out_(out) {}

    /// What using the definition does on the user's thread. For a bullet, that is to shoot it.
    void write_definition(DefinitionId id);

    /// A bullet's actions, one after another.
    void write_bullet_actions(DefinitionId bullet);

    /// An action that never ends, as far as its `last_use`.
    void write_until_last_use(DefinitionId action);

    /// Calls the routine of a definition. The parameters for which `use` has no argument are 1.
    void write_call(const Use& use);

    /// Lets the changes run out that the thread of `root`, a bullet or a top action, may have begun.
    void write_thread_end(DefinitionId root);

    /// The support that all the statements written so far need.
    [[nodiscard]] Needs needs() const { return needs_; }

private:
    void write_commands(const std::vector<Command>& body, DefinitionId owner);
    void write_command(const Command& command, DefinitionId owner);
    void write_commands_before(const Use* last, const std::vector<Command>& body, DefinitionId owner);

    void write(const Wait& wait, DefinitionId owner);
    void write(const Vanish& vanish, DefinitionId owner);
    void write(const ChangeDirection& change, DefinitionId owner);
    void write(const ChangeSpeed& change, DefinitionId owner);
    void write(const Accel& accel, DefinitionId owner);
    void write(const Repeat& repeat, DefinitionId owner);
    void write(const Use& use, DefinitionId owner);
    void write(const Dangling& dangling, DefinitionId owner);

    void write_drift(std::string_view axis, const Quantity& quantity);
    void write_direction_and_speed(const Definition& definition);
    void write_extras(const Definition& definition);
    void write_defaults(const Definition& fire);
    void write_shot(DefinitionId bullet);
    void write_gap_after(const Command& action, DefinitionId bullet);

    [[nodiscard]] std::string direction_code(const Quantity& direction) const;
    [[nodiscard]] std::string arguments_of(const Use& use) const;

    const Pattern& pattern_;
    const std::vector<Behaviour>& behaviours_;
    const std::vector<std::string>& names_;
    ScriptText& out_;
    Needs needs_ = 0;
    int open_repeats_ = 0;
};

/// The argument that `use` gives for `$n`.
Formula argument_of(const Use& use, int n);

/// The name of the task that a bullet with actions runs.
std::string flight_name(const std::string& bullet_name);

}  // namespace migoi::compiler::bulletml
