// The interpreter's instructions, and a program made of them.
//
// A register is a byte offset into the running routine's part of the stack, and holds a value of any size with no
// tag. Memory is addressed as the pointer in a register plus an offset. The first two registers make that reach the
// program's variables and the registers themselves.
//
// Packages name their instructions, so the list may grow and change its order. A name keeps its operands and its
// meaning for good, as does a built-in's key; and a `visit` only grows at its end.
#pragma once
#include <array>
#include <span>
#include <string>
#include <vector>

#include <migoi/detail/module.hpp>

#include "core/description.hpp"
#include "core/operators.hpp"
#include "core/short_list.hpp"

// X(name, operands). The disassembler and the loader of add-ons go by the operands: a, b and c are registers and x and
// y numbers; m is the memory at [b]+x, and t is y as a type. x may also be a relative jump (j), a type (k), a routine
// (r), an extern (e), the override slot of the routine y (s) or a function as this bytecode numbers them (f). The x of
// the next word is a number (+) or a type (u), and * is a list of c addresses, two in each word: [a]+x and [b]+y.
// clang-format off
#define MIGOI_SIZED(X, name, operands) \
    X(name##_1, operands) X(name##_4, operands) X(name##_8, operands) X(name##_12, operands)

#define MIGOI_INSTRUCTIONS(X) \
    X(data, "abxy") \
    /* A `set_string` with a word of data is of a short string. The loader turns it into two `set_8`. */ \
    X(set_1, "ax") X(set_4, "ax") X(set_8, "axy") X(clear, "my") X(set_string, "ax") \
    MIGOI_SIZED(X, move, "ab") MIGOI_SIZED(X, load, "am") MIGOI_SIZED(X, store, "ma") \
    X(load_n, "amy") X(store_n, "may") X(store_constant_4, "my") X(address, "am") \
    X(copy, "amt") X(take, "amt") X(assign, "mat") X(drop, "mt") X(drop_string, "m") \
    X(copy_string, "am") X(assign_string, "ma") X(string_length, "am") \
    X(frame, "a") X(time, "a") X(dt, "a") X(cast, "abk") X(go, "bxy") X(in_state, "abxy") \
    /* For an element, y is the stride, with the offset of a field in its upper half for loads and stores. */ \
    MIGOI_SIZED(X, load_element, "amcy") MIGOI_SIZED(X, store_element, "mcayu") \
    X(element, "amcy") X(edit_element, "amcyu") X(fixed_element, "amcy+") X(new_array, "axt") \
    X(component, "abky") X(position, "aby") \
    X(push, "mat") X(pop, "amt") X(send, "amct") X(map_at, "amct") X(map_edit, "amct") X(map_put, "amct") \
    X(instance, "ab") X(entity_of, "ab") X(own_body, "abxy") X(body, "abxy") X(append_text, "my") X(append_string, "ma") X(append_i32, "ma") \
    X(add_constant, "abx") X(mul_constant, "abx") X(div_constant, "abx") X(rem_constant, "abx") \
    X(and_constant, "abx") X(shl_constant, "abx") X(shr_constant, "abx") \
    X(add_to_memory, "ma") X(add_constant_to_memory, "my") \
    X(jump, "j") X(jump_if, "aj") X(jump_unless, "aj") X(jump_table, "axy") X(jump_unless_interrupted, "j") \
    X(jump_eq, "abj") X(jump_ne, "abj") X(jump_lt, "abj") X(jump_le, "abj") \
    X(jump_eq_constant, "ayj") X(jump_ne_constant, "ayj") X(jump_lt_constant, "ayj") X(jump_le_constant, "ayj") \
    X(jump_gt_constant, "ayj") X(jump_ge_constant, "ayj") \
    X(jump_lt_f32, "abj") X(jump_le_f32, "abj") X(jump_not_lt_f32, "abj") X(jump_not_le_f32, "abj") \
    /* A loop or call that jumps to a `tick` or `enter` does its work and skips it, unless it would fault. */ \
    X(tick, "") X(loop, "j") X(loop_lt, "abj") X(loop_le, "abj") X(count_up, "abj") X(count_up_constant, "ayj") \
    X(ticks, "x") X(enter, "") X(enter_large, "y") X(call, "ajy") X(call_plain, "ajy") \
    /* Like `call`, for code that lies elsewhere. In all three, c is the size of the result. */ \
    X(call_routine, "afy") \
    X(return_void, "y") MIGOI_SIZED(X, return, "ay") X(return_n, "axy") \
    X(call_builtin, "axt*") X(call_override, "abs*") X(call_extern, "abe*") \
    /* `start_fiber` starts the frame c on the entity b, detached if y is 1. */ \
    X(new_entity, "a") X(start_fiber, "abcy") \
    X(new_task, "abry") X(new_override_task, "abs") X(set_resume, "x") X(wait, "a") \
    X(wait_frames, "ax") X(wait_frames_constant, "yx") X(finish, "x") X(leave_if_interrupted, "") \
    X(open_frame, "abcry") X(close_frame, "") X(set_defer, "ax") X(run_defers, "ax")
// clang-format on

namespace migoi::core {

enum class Op : std::uint16_t {
#define MIGOI_OP(name, ...) name,
    MIGOI_OPERATORS(MIGOI_OP) MIGOI_INSTRUCTIONS(MIGOI_OP)
#undef MIGOI_OP
};

/// The operators come first, so an operator's number is also its place among the built-ins.
inline constexpr std::size_t operator_count = static_cast<std::size_t>(Op::data);

#define MIGOI_OP(name, ...) Op::name,
inline constexpr std::size_t instruction_count = operator_count + std::array{MIGOI_INSTRUCTIONS(MIGOI_OP)}.size();
#undef MIGOI_OP

struct Spelling {
    std::string_view name;
    std::string_view operands;

    [[nodiscard]] bool has(char operand) const { return operands.find(operand) != std::string_view::npos; }
};

/// In the order of `Op`.
std::span<const Spelling> instruction_spellings();
inline const Spelling& spelling_of(Op op) { return instruction_spellings()[static_cast<std::size_t>(op)]; }

using Register = std::uint16_t;

inline constexpr Register variables_register = 0;
inline constexpr Register registers_register = 8;
inline constexpr Register first_parameter_register = 16;
/// In a routine that waits, its frame and its instance stand where a function has its parameters.
inline constexpr Register frame_register = 16;
inline constexpr Register frame_self_register = 24;

/// The register for a call's result may be that of an argument, unless the result is larger than this.
inline constexpr std::uint32_t largest_overlapping_result = 256;

/// Bits of `y` in `body`, `position`, `new_task` and `open_frame`.
inline constexpr std::int32_t body_is_own = 1;
inline constexpr std::int32_t body_is_written = 2;
inline constexpr std::int32_t has_self = 1;
inline constexpr std::int32_t has_outer_frame = 2;

struct Instruction {
    Op op = Op::data;
    Register a = 0;
    Register b = 0;
    Register c = 0;
    std::int32_t x = 0;
    std::int32_t y = 0;

    void visit(auto& archive) { archive(op, a, b, c, x, y); }
};

/// A register that owns a string, array or map while the instructions `from..to` run. A fault releases it.
struct OwnedRegister {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    Register at = 0;
    std::uint32_t type = none;

    void visit(auto& archive) { archive(from, to, at, type); }
};

/// How a caller from outside fills a parameter's register.
struct ParameterRegister {
    Register at = 0;
    std::uint32_t size = 0;  ///< 0 if the register holds the value's address.

    void visit(auto& archive) { archive(at, size); }
};

using ParameterRegisters = ShortList<ParameterRegister, 3>;

/// The instructions `from..to` are those of a callee, called on `line`.
struct InlinedCall {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t routine = none;
    std::uint32_t line = 0;

    void visit(auto& archive) { archive(from, to, routine, line); }
};

struct RoutineCode {
    std::uint32_t start = 0;
    std::uint32_t end = 0;
    std::uint32_t levels = 1;
    bool has_self = false;
    ParameterRegisters parameters;
    ShortList<std::uint32_t, 6> resume_points;  ///< The instruction for each value of `Frame::migoi_resume`.
    ShortList<OwnedRegister, 1> owned;

    ShortList<InlinedCall, 1> inlined;

    void visit(auto& archive) { archive(start, end, levels, has_self, parameters, resume_points, owned, inlined); }
};

struct Bytecode {
    detail::Config config = detail::Config::release;
    std::uint32_t bytes_per_level = 0;  ///< No routine has more registers than this for each level it takes.
    std::vector<Instruction> code;
    std::vector<std::uint32_t> lines;   ///< One for each instruction.
    std::vector<RoutineCode> routines;  ///< In the description's order, which is also that of their code.
    std::vector<std::string> strings;
    std::vector<std::string> builtins;  ///< By `Builtin::key`.

    void visit(auto& archive) { archive(config, bytes_per_level, code, lines, routines, strings, builtins); }
};

/// One line for each instruction, under the name of each routine.
std::string disassemble(const Description& description, const Bytecode& bytecode);

}  // namespace migoi::core
