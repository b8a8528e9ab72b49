#include "core/bytecode.hpp"

#include <type_traits>

namespace migoi::core {
namespace {

constexpr auto spellings = std::to_array<Spelling>({
#define MIGOI_SPELL_OPERATOR(name, script_name, cpp, effects, Result, A, B, expression) \
    Spelling{#name, std::is_same_v<B, Unused> ? "ab" : "abc"},
#define MIGOI_SPELL(name, operands) Spelling{#name, operands},
    MIGOI_OPERATORS(MIGOI_SPELL_OPERATOR) MIGOI_INSTRUCTIONS(MIGOI_SPELL)
#undef MIGOI_SPELL_OPERATOR
#undef MIGOI_SPELL
});

}  // namespace

std::span<const Spelling> instruction_spellings() { return spellings; }

}  // namespace migoi::core
