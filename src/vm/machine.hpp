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

    /// The length of an instruction with a list of addresses.
    [[nodiscard]] MIGOI_INLINE std::size_t length_with_list() const { return 1 + (pc->c + 1U) / 2; }
};

void call_builtin(const Instruction* pc, std::byte* registers, Context* level, const Image& image);
void call_by_addresses(const Instruction* pc, std::byte* registers, Context* level);
void call_routine(const Instruction* pc, std::byte* registers, Context* level, const Image& image);

/// The rarer instructions that take one word and do not jump.
void run_rare(const Instruction* pc, std::byte* registers, Context* level, const Image& image);

/// Checks the index in `c`, and gives the array at `memory()` elements of its own.
void make_writable(const Instruction* pc, std::byte* registers, Context* level, const Image& image);

/// After a fault: releases what the registers own, from `level` down to the routine that was entered at `first`.
void release_registers(const Image& image, std::byte* registers, Context* level, const Context* first);

}  // namespace migoi::vm
