// What each definition may do when it runs. It decides how plainly the definition can be written.
#pragma once
#include "compiler/bulletml/pattern.hpp"

namespace migoi::compiler::bulletml {

/// All of these count the actions that it runs, but not the bullets that it fires.
struct Behaviour {
    bool waits = false;
    bool changes = false;         ///< It may begin a change of direction, speed or drift.
    bool ends_with_wait = false;  ///< The last command that it runs is a `<wait>`.
    bool is_paced = false;        ///< Its thread may have a change in progress, or a clock that is behind.

    /// BulletML has no conditions, so an action that leads back to an action never ends. This is the first of
    /// its commands, at any depth of `<repeat>`, from which nothing returns.
    const Use* last_use = nullptr;

    /// One action of each cycle of `last_use` has this. It runs the whole cycle as a loop, in constant memory.
    bool leads_cycle = false;
};

/// Indexed by `DefinitionId`. It points into `pattern`.
std::vector<Behaviour> analyse(const Pattern& pattern);

}  // namespace migoi::compiler::bulletml
