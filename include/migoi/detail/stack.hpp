// How far the C++ stack has grown. It grows downwards on every processor that Migoi runs on.
#pragma once
#include <cstdint>

#include <migoi/detail/compiler.hpp>

namespace migoi::detail::stack {

/// An address in the running function's frame.
MIGOI_INLINE std::uintptr_t position() {
    // Reading the register leaves a function without a frame pointer, and its last call a jump.
#if MIGOI_GNU_EXTENSIONS && defined(__x86_64__)
    std::uintptr_t pointer = 0;
    __asm__("{movq %%rsp, %0|mov %0, rsp}" : "=r"(pointer));
    return pointer;
#elif MIGOI_GNU_EXTENSIONS && defined(__aarch64__)
    std::uintptr_t pointer = 0;
    __asm__("mov %0, sp" : "=r"(pointer));
    return pointer;
#elif MIGOI_GNU_EXTENSIONS
    return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
#else
    const char here = 0;
    return reinterpret_cast<std::uintptr_t>(&here);
#endif
}

/// Scripts may use the stack from `top` down to `floor`. The rest is a reserve, for faults and the game's functions.
struct Range {
    std::uintptr_t bottom;
    std::uintptr_t floor;
    std::uintptr_t top;
};

/// A value that is nested no deeper than this fits the reserve.
inline constexpr std::uint32_t shallow_value_depth = 16;

}  // namespace migoi::detail::stack
