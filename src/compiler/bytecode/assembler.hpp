// Appends instructions to a program's bytecode.
#pragma once
#include <optional>
#include <unordered_map>

#include "core/builtins.hpp"
#include "core/bytecode.hpp"

namespace migoi::compiler {

using core::Op;
using core::Register;

/// The memory at the pointer in `base`, plus `offset`.
struct Address {
    Register base = core::registers_register;
    std::uint32_t offset = 0;

    [[nodiscard]] bool is_register() const { return base == core::registers_register; }
    [[nodiscard]] Address operator+(std::uint32_t bytes) const { return {base, offset + bytes}; }
};

inline Address address_of(Register value) { return {core::registers_register, value}; }

/// Instructions that jump to a place that is not written yet.
using Jumps = std::vector<std::uint32_t>;

class Assembler {
public:
    explicit Assembler(core::Bytecode& bytecode) : bytecode_(bytecode) {}

    [[nodiscard]] std::uint32_t here() const { return static_cast<std::uint32_t>(bytecode_.code.size()); }
    [[nodiscard]] detail::Config config() const { return bytecode_.config; }

    /// Gives the instruction's index. `x` and `y` keep their low 32 bits.
    std::uint32_t emit(Op op, Register a = 0, Register b = 0, Register c = 0, std::uint64_t x = 0, std::uint64_t y = 0);
    std::uint32_t emit(Op op, Register a, Address memory, std::uint64_t y = 0, Register c = 0) {
        return emit(op, a, memory.base, c, memory.offset, y);
    }
    void emit_with_list(Op op, Register a, Register b, std::uint32_t x, std::uint32_t y, std::span<const Address> list);

    void set(Register to, std::uint32_t size, std::uint64_t bits);
    void load(Register to, Address from, std::uint32_t size);
    void store(Address to, Register from, std::uint32_t size);

    void aim(std::uint32_t jump, std::uint32_t target);
    void land(const Jumps& jumps);
    /// Aims the jumps and resume points of the routine just written at where they would lead in the end.
    void shorten_jumps(core::RoutineCode& routine);

    std::uint32_t string_number(const std::string& text);
    std::uint32_t builtin_number(const core::Builtin* builtin);

    std::uint32_t line = 0;  ///< For the instructions that follow.

private:
    core::Bytecode& bytecode_;
    std::unordered_map<std::string, std::uint32_t> strings_;
    std::unordered_map<const core::Builtin*, std::uint32_t> builtins_;
};

/// The form for `size` bytes of an instruction that `MIGOI_SIZED` lists, given the one for a single byte.
std::optional<Op> sized(Op for_one_byte, std::uint32_t size);

/// The instruction of a built-in that has one.
std::optional<Op> instruction_for(const core::Builtin* builtin);

}  // namespace migoi::compiler
