// An instruction writes its result to its register `a`, and also leaves it in the processor's own registers: the
// carry. The next one can take it from there, and need not wait for it to pass through memory.
#pragma once
#include <array>
#include <type_traits>

#include "core/bytecode.hpp"

namespace migoi::vm {

/// The operand that an instruction takes from the carry. The values are bits.
enum class Link : std::uint8_t { none = 0, a = 1, b = 2, c = 4 };

/// What a carry holds, as a set of bits. Four bytes that are only moved count as both `word` and `real`.
using Kinds = std::uint8_t;

namespace kind {
inline constexpr Kinds none = 0;
inline constexpr Kinds byte = 1;
inline constexpr Kinds word = 2;
inline constexpr Kinds long_word = 4;
inline constexpr Kinds real = 8;
inline constexpr Kinds long_real = 16;
inline constexpr Kinds vector = 32;
}  // namespace kind

template <class T>
constexpr Kinds kind_of() {
    if (std::is_same_v<T, float>) return kind::real;
    if (std::is_same_v<T, double>) return kind::long_real;
    if (std::is_same_v<T, Vec3>) return kind::vector;
    if (std::is_same_v<T, Vec2> || std::is_same_v<T, core::Unused>) return kind::none;
    constexpr std::size_t size = sizeof(T);  // NOLINT(bugprone-sizeof-expression): a pointer is carried too
    return size == 1 ? kind::byte : (size == 4 ? kind::word : (size == 8 ? kind::long_word : kind::none));
}

/// What an instruction leaves in the carry, and what each of its operands can take from there.
struct Carrying {
    Kinds gives = kind::none;
    Kinds a = kind::none;
    Kinds b = kind::none;
    Kinds c = kind::none;
};

constexpr Carrying carrying_of_move(core::Op op) {
    using enum core::Op;
    using namespace kind;  // NOLINT(google-build-using-namespace)
    // clang-format off
    switch (op) {
        case set_1: return {byte};
        case set_4: return {word | real};
        case set_8: return {long_word};
        case move_1: return {byte, none, byte};
        case move_4: return {word | real, none, word};
        case move_8: return {long_word, none, long_word};
        case move_12: return {vector, none, vector};
        case load_1: case load_element_1: return {byte, none, long_word, word};
        case load_4: case load_element_4: return {word | real, none, long_word, word};
        case load_8: case load_element_8: return {long_word, none, long_word, word};
        case load_12: case load_element_12: return {vector, none, long_word, word};
        case store_1: case store_element_1: case return_1: return {none, byte, long_word, word};
        case store_4: case store_element_4: case return_4: return {none, word, long_word, word};
        case store_8: case store_element_8: case return_8: return {none, long_word, long_word, word};
        case store_12: case store_element_12: case return_12: return {none, vector, long_word, word};
        case load_n: case store_constant_4: case add_constant_to_memory: return {none, none, long_word};
        case add_to_memory: return {none, word, long_word};
        case address: case element: case edit_element: case fixed_element: return {long_word, none, long_word, word};
        default: return {};
    }
    // clang-format on
}

constexpr Carrying carrying_of(core::Op op) {
    using enum core::Op;
    using namespace core;  // NOLINT(google-build-using-namespace): the operator table is written in its terms
#define MIGOI_CARRYING(name, script_name, cpp, effects, Result, A, B, expression) \
    Carrying{kind_of<Result>(), kind::none, kind_of<A>(), kind_of<B>()},
    constexpr std::array<Carrying, operator_count> operators{MIGOI_OPERATORS(MIGOI_CARRYING)};
#undef MIGOI_CARRYING
    if (op < data) return operators[static_cast<std::size_t>(op)];
    if (op >= add_constant && op <= shr_constant) return {kind::word, kind::none, kind::word};
    if (op >= jump_eq && op <= jump_ge_constant) return {kind::none, kind::word, kind::word};
    if (op >= jump_lt_f32 && op <= jump_not_le_f32) return {kind::none, kind::real, kind::real};
    // clang-format off
    switch (op) {
        case jump_if: case jump_unless: return {kind::none, kind::byte};
        case loop_lt: case loop_le: case wait_frames: return {kind::none, kind::word, kind::word};
        case instance: case entity_of: case own_body: case body: case cast:
            return {kind::long_word, kind::none, kind::long_word};
        case frame: case string_length: return {kind::word};
        case dt: return {kind::real};
        case time: return {kind::long_real};
        case in_state: return {kind::byte};
        default: return carrying_of_move(op);
    }
    // clang-format on
}

}  // namespace migoi::vm
