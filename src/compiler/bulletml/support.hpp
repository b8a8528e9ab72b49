// The script code that translated commands call. A pattern gets only the parts that it needs.
#pragma once
#include "compiler/pattern/script_text.hpp"

namespace migoi::compiler::bulletml {

using pattern::ScriptText;

/// A set of the bits in `need`.
using Needs = std::uint32_t;

namespace need {
inline constexpr Needs plain_shots = 1U << 0U;
inline constexpr Needs scripted_shots = 1U << 1U;
inline constexpr Needs turns = 1U << 2U;
inline constexpr Needs speed_changes = 1U << 3U;
inline constexpr Needs drifts = 1U << 4U;
inline constexpr Needs gaps = 1U << 5U;    ///< A bullet has several actions.
inline constexpr Needs aiming = 1U << 6U;  ///< A fire or a bullet has a direction or a speed.
inline constexpr Needs clock = 1U << 7U;   ///< A thread counts the frames that it waits.
inline constexpr Needs extras = 1U << 8U;
inline constexpr Needs announcing = 1U << 9U;
inline constexpr Needs coasting = 1U << 10U;  ///< A bullet leaves its changes to its body.
inline constexpr Needs all = (coasting << 1U) - 1;

inline constexpr Needs shots = plain_shots | scripted_shots | aiming | extras | announcing;
inline constexpr Needs changes = turns | speed_changes | drifts;
}  // namespace need

/// The variables of the model `Motion`.
void write_motion_variables(ScriptText& out);

/// The struct `Thread`, and the functions. They compile for any set of needs.
void write_support(ScriptText& out, Needs needs);

}  // namespace migoi::compiler::bulletml
