#include "vm/renumber.hpp"

#include <algorithm>

namespace migoi::vm {
namespace {

using core::Instruction;
using core::Renumbering;

void look_up(std::int32_t& operand, const std::vector<std::uint32_t>& numbers) {
    operand = static_cast<std::int32_t>(numbers[static_cast<std::size_t>(operand)]);
}

void move_address(core::Register base, std::int32_t& offset, const Renumbering& to) {
    if (base != core::variables_register) return;
    const auto old = static_cast<std::uint32_t>(offset);
    const auto next = std::ranges::upper_bound(to.variables, old, {}, &core::VariablesMove::from);
    if (next != to.variables.begin()) offset = static_cast<std::int32_t>(old - next[-1].from + next[-1].to);
}

void move_addresses(Instruction* word, const Renumbering& to) {
    for (std::size_t i = 0; i < word->c; ++i) {
        Instruction& pair = word[1 + i / 2];
        i % 2 == 0 ? move_address(pair.a, pair.x, to) : move_address(pair.b, pair.y, to);
    }
}

void renumber_operands(Instruction* word, const Renumbering& to, const core::Description& program) {
    for (const char operand : core::spelling_of(word->op).operands) {
        switch (operand) {
            case 'm': move_address(word->b, word->x, to); break;
            case '*': move_addresses(word, to); break;
            case 't': look_up(word->y, to.types); break;
            case 'k': look_up(word->x, to.types); break;
            case 'u': look_up(word[1].x, to.types); break;
            case 'r': look_up(word->x, to.routines); break;
            case 'e': look_up(word->x, to.externs); break;
            case 's':
                look_up(word->y, to.routines);
                word->x = static_cast<std::int32_t>(program.routines[static_cast<std::size_t>(word->y)].override_slot);
                break;
            default: break;
        }
    }
}

}  // namespace

void renumber(core::Bytecode& bytecode, const Renumbering& to, const core::Description& program) {
    for (Instruction& word : bytecode.code) renumber_operands(&word, to, program);
    for (core::RoutineCode& routine : bytecode.routines) {
        for (core::OwnedRegister& owned : routine.owned) owned.type = to.types[owned.type];
    }
}

void drop_routines(core::Bytecode& bytecode, const Renumbering& to) {
    for (Instruction& word : bytecode.code) {
        if (core::spelling_of(word.op).has('f')) look_up(word.x, to.routines);
    }
    std::vector<core::RoutineCode> kept;
    for (std::size_t index = 0; index < bytecode.routines.size(); ++index) {
        if (to.routines[index] == core::none) continue;
        for (core::InlinedCall& call : kept.emplace_back(std::move(bytecode.routines[index])).inlined)
            call.routine = to.routines[call.routine];
    }
    bytecode.routines = std::move(kept);
}

}  // namespace migoi::vm
