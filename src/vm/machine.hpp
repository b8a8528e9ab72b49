// The interpreter's operands, and the instructions that are too long for its loop.
#pragma once
#include <migoi/detail/entities.hpp>

#include "vm/image.hpp"

namespace migoi::vm {

using core::Instruction;
using detail::Context;
using detail::Flow;
using detail::Frame;
using detail::RawArray;

/// Where the interpreter stands. It is passed by value, so that it stays in the processor's registers.
struct Machine {
    const Instruction* pc;
    std::byte* registers;
    Context* level;

    template <class T>
    [[nodiscard]] MIGOI_INLINE T& at(std::size_t offset) const {
        return core::as<T>(registers + offset);
    }
    template <class T>
    [[nodiscard]] MIGOI_INLINE T& a() const {
        return at<T>(pc->a);
    }
    template <class T>
    [[nodiscard]] MIGOI_INLINE T& b() const {
        return at<T>(pc->b);
    }
    template <class T>
    [[nodiscard]] MIGOI_INLINE T& c() const {
        return at<T>(pc->c);
    }
    [[nodiscard]] MIGOI_INLINE std::byte* register_a() const { return registers + pc->a; }
    [[nodiscard]] MIGOI_INLINE std::byte* memory() const { return b<std::byte*>() + pc->x; }
    template <class T>
    [[nodiscard]] MIGOI_INLINE T& memory_as() const {
        return core::as<T>(memory());
    }
    [[nodiscard]] MIGOI_INLINE std::size_t y() const { return static_cast<std::uint32_t>(pc->y); }
    [[nodiscard]] MIGOI_INLINE detail::Site site() const { return {level, std::bit_cast<std::uint64_t>(pc)}; }
    [[nodiscard]] MIGOI_INLINE Frame& frame() const { return *at<Frame*>(core::frame_register); }

    /// Eight bytes, of which `x` is the lower half.
    [[nodiscard]] MIGOI_INLINE std::uint64_t xy() const { return static_cast<std::uint32_t>(pc->x) | y() << 32; }

    /// Reads one word of a list of addresses.
    MIGOI_INLINE void collect_pair(const Instruction& word, void** values) const {
        values[0] = at<std::byte*>(word.a) + word.x;
        values[1] = at<std::byte*>(word.b) + word.y;
    }
    MIGOI_INLINE void call_builtin(const Image& image, void** values) const {
        const core::Builtin* builtin = image.builtins[static_cast<std::size_t>(pc->x)];
        builtin->run({site(), values, image.type(pc->y), builtin});
    }
    MIGOI_INLINE void call_extern(void** values) const {
        detail::checked(detail::call_game(site(), static_cast<std::uint32_t>(pc->x), b<Entity>(), values));
    }

    /// The length of an instruction with a list of addresses.
    [[nodiscard]] MIGOI_INLINE std::size_t length_with_list() const { return 1 + (pc->c + 1U) / 2; }
};

/// The two places are the same or apart. It goes by words, as the value has probably just been written in parts.
MIGOI_INLINE void move_words(void* to, const void* from, std::size_t size) {
    constexpr std::size_t word = sizeof(std::uint32_t);
    constexpr std::size_t most_by_words = 48;
    if (size % word != 0 || size > most_by_words) [[unlikely]] {
        std::memmove(to, from, size);
        return;
    }
    for (std::size_t at = 0; at < size; at += word)
        std::memmove(core::offset_by(to, at), core::offset_by(from, at), word);
}

MIGOI_INLINE void set_bases(std::byte* registers, void* variables) {
    core::as<void*>(registers + core::variables_register) = variables;
    core::as<void*>(registers + core::registers_register) = registers;
}

/// Runs an instruction that is too long for the loop, or the long way of one. None of them jumps.
template <core::Op op>
void run_apart(const Instruction* pc, std::byte* registers, Context* level, const Image& image);

/// Checks the index in `c`, gives the array at `memory()` elements of its own, and returns that element.
std::byte* made_writable(const Instruction* pc, std::byte* registers, Context* level, const Image& image);

/// What the loop was entered with.
struct Entrance {
    Context* first;
    const Image* image;
    void* result;
};

/// After a fault: releases what the registers own, from `level` down to the routine that the loop was entered with.
void release_registers(const Entrance& entrance, std::byte* registers, Context* level);

}  // namespace migoi::vm
