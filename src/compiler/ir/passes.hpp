// The passes that settle what both back ends must agree on. They run in this order, after `infer_effects`.
#pragma once
#include <functional>

#include "compiler/ir/program.hpp"
#include "compiler/syntax/diagnostics.hpp"

namespace migoi::compiler::ir {

/// A value above this size is kept in a frame rather than on the stack.
inline constexpr std::uint32_t large_value_size = 1024;

/// Each wait lists the locals that outlive it, and each jump empties the slots that it leaves. That upkeep can grow
/// with the square of the source, so it is summed over the program. Past this, no more is written and there is an
/// error.
inline constexpr std::uint64_t most_upkeep = std::uint64_t{1} << 22;

std::uint32_t stack_size_of(const Local& local);

/// A routine without an instance gets `me` as a first parameter, if it needs it.
void add_me_parameter(const Program& program, Routine& routine);

/// Replaces `me`, and passes it only to the routines that take it.
void bind_me(const Program& program, Routine& routine);

enum class Ordering : std::uint8_t {
    thrifty,  ///< Makes a temporary or a copy only where the effects show that something could tell.
    naive,    ///< Makes one of every operand, also of constants, and works nothing in place.
};

/// Fixes the order of evaluation, the copies, and the points at which a recorded `goto` or a cancellation is noticed.
void fix_order(Program& program, Routine& routine, Ordering ordering);

/// Decides which locals lie in the frame and which are live at each wait, and lays the frame out.
void lay_out_frame(Routine& routine, std::uint64_t& upkeep);

/// Spells out what happens when a scope ends: its `defer`s run, and its slots in the frame are emptied.
void add_cleanups(Routine& routine, std::uint64_t& upkeep);

/// Sets `Routine::levels` and `is_leaf`, and reports a routine that would not fit the stack.
void measure_stack(Routine& routine, Diagnostics& diagnostics);

/// Turns a copy that can never differ from its original into a reference.
void borrow_constants(Routine& routine);

/// Moves a local at its last use, or empties it, so that it keeps nothing shared.
void end_last_uses(Routine& routine);

/// Takes the checks on indices, sharing and the loop budget out of the loops that allow it.
void hoist_checks(Program& program, Routine& routine);

using TypeFingerprints = std::unordered_map<const Type*, std::uint64_t>;

/// Sets `Routine::fingerprint` and `callees`. `known` saves work from call to call.
void take_fingerprints(std::span<Routine* const> routines, TypeFingerprints& known);

/// Runs all the above on routines and externs that are fresh from the checker, in the program's order. With each come
/// all that are written in it. The program's other routines must be lowered already.
/// `before_tuning` is called when all have been through `measure_stack` and no further, unless there is an error.
void lower(Program& program, std::span<Routine* const> fresh, Diagnostics& diagnostics,
           const std::function<void(const Program&)>& before_tuning = {});

/// The same for a whole program.
void lower(Program& program, Diagnostics& diagnostics, const std::function<void(const Program&)>& before_tuning = {});

/// Lowers a whole program with nothing that is optional, for tests to hold the optimisations to. The result suits only
/// the interpreter. What a call costs of the depth and the budget is taken from `optimised`, of the same scripts.
void lower_unoptimised(Program& program, const Program& optimised, Diagnostics& diagnostics);

core::Description describe(const Program& program);
/// The last step of that: sets `Description::modules` and `add_on`.
void describe_modules(const Program& program, core::Description& description);
/// Makes a description that was right after `lowerings` calls of `lower` what `describe` gives now. `is_touched` marks
/// the files whose text has changed since.
void redescribe(const Program& program, const std::vector<bool>& is_touched, std::uint32_t lowerings,
                core::Description& description);

}  // namespace migoi::compiler::ir
