#include <algorithm>

#include "core/bytecode.hpp"

namespace migoi::core {
namespace {

std::string register_text(Register at) { return "r" + std::to_string(at); }

std::string memory_text(Register base, std::int32_t offset) {
    if (base == registers_register) return "r" + std::to_string(offset);
    return "[" + (base == variables_register ? "variables" : register_text(base)) + "+" + std::to_string(offset) + "]";
}

std::string padded(std::string text, std::size_t width) {
    text.resize(std::max(width, text.size() + 1), ' ');
    return text;
}

struct Disassembler {
    const Description& description;
    const Bytecode& bytecode;

    [[nodiscard]] std::string operand_text(std::size_t at, char operand) const {
        const Instruction& word = bytecode.code[at];
        switch (operand) {
            case 'a': return register_text(word.a);
            case 'b': return register_text(word.b);
            case 'c': return register_text(word.c);
            case 'm': return memory_text(word.b, word.x);
            case 'j': return "@" + std::to_string(static_cast<std::int64_t>(at) + word.x);
            case 't': return description.types[static_cast<std::size_t>(word.y)].name;
            case 'y': return std::to_string(word.y);
            case 'k': return description.types[static_cast<std::size_t>(word.x)].name;
            case 'e': return description.externs[static_cast<std::size_t>(word.x)].name;
            case 'f':
            case 'r': return description.routines[static_cast<std::size_t>(word.x)].key;
            case 's': return description.routines[static_cast<std::size_t>(word.y)].key;
            case 'u': return description.types[static_cast<std::size_t>(bytecode.code[at + 1].x)].name;
            case '+': return std::to_string(bytecode.code[at + 1].x);
            case '*': return address_list(at);
            default: return x_text(word);
        }
    }

    [[nodiscard]] std::string x_text(const Instruction& word) const {
        const auto index = static_cast<std::size_t>(word.x);
        if (word.op == Op::call_builtin) return bytecode.builtins[index];
        return std::to_string(word.x);
    }

    [[nodiscard]] std::string address_list(std::size_t at) const {
        std::string text;
        for (std::size_t i = 0; i < bytecode.code[at].c; ++i) {
            const Instruction& word = bytecode.code[at + 1 + i / 2];
            text += (i == 0 ? "" : ", ") + (i % 2 == 0 ? memory_text(word.a, word.x) : memory_text(word.b, word.y));
        }
        return "(" + text + ")";
    }

    [[nodiscard]] std::string line(std::size_t at) const {
        const Spelling& spelling = spelling_of(bytecode.code[at].op);
        std::string operands;
        for (const char operand : spelling.operands)
            operands += (operands.empty() ? "" : ", ") + operand_text(at, operand);
        return "  " + padded(std::to_string(at), 6) + padded(padded(std::string(spelling.name), 24) + operands, 64) +
               "; line " + std::to_string(bytecode.lines[at]) + "\n";
    }
};

}  // namespace

std::string disassemble(const Description& description, const Bytecode& bytecode) {
    const Disassembler disassembler{description, bytecode};
    std::string text;
    for (std::size_t index = 0; index < bytecode.routines.size(); ++index) {
        const RoutineInfo& routine = description.routines[index];
        if (routine.file == prelude_file) continue;
        text += routine.key + "  ; " + description.files[routine.file].path + "\n";
        for (std::size_t at = bytecode.routines[index].start; at < bytecode.routines[index].end; ++at) {
            if (bytecode.code[at].op != Op::data) text += disassembler.line(at);
        }
    }
    return text;
}

}  // namespace migoi::core
