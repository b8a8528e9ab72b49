// The limits that both notations have.
#pragma once
#include <cstddef>

namespace migoi::compiler::pattern {

inline constexpr std::size_t most_mebibytes = 16;

// With each notation's limit on nesting, these keep its translation inside what the parser of scripts accepts.
inline constexpr std::size_t most_tokens = 500;  ///< In a line of a `.shot` file, or a formula of BulletML.
inline constexpr int deepest_brackets = 16;

}  // namespace migoi::compiler::pattern
