// How much each resume may spend. That is `Limits::loop_budget`, unless the step has spent its own budget or resumes
// have lately run out of theirs. Then it is cut, so that no number of runaways, in a step or over many, takes much
// longer than one. docs/limits.md gives the rules.
#pragma once
#include "runtime/world.hpp"

namespace migoi::runtime {

/// Goes before the first resume of a step, and after its last.
void renew_step_budget(World& world);

/// Counts the last resume against the step, and fills the budget for another.
void begin_next_resume(World& world);

/// For each frame that passes.
void relieve_strain(Memory& memory);

/// Words the fault of the running resume.
std::string describe_overrun(const World& world);

/// Follows that fault. Leaves the resume something for its `defer`s, and for the sender of a faulted handler.
void note_overrun(World& world);

/// Keeps a resume from spending minutes on faults in its handlers.
void charge_for_fault(World& world, std::size_t stack_lines);

/// How many pairs of bodies a step may find within reach of each other.
std::uint64_t most_contacts(const World& world);
void note_too_many_contacts(World& world);

}  // namespace migoi::runtime
