// Tells AddressSanitizer which of a world's memory is in use. In other builds this does nothing.
#pragma once
#include <migoi/detail/heap.hpp>

namespace migoi::runtime {

inline constexpr bool poisons_memory = MIGOI_ADDRESS_SANITIZER != 0;

inline void poison([[maybe_unused]] const void* memory, [[maybe_unused]] std::size_t bytes) {
#if MIGOI_ADDRESS_SANITIZER
    ASAN_POISON_MEMORY_REGION(memory, bytes);
#endif
}

inline void unpoison([[maybe_unused]] const void* memory, [[maybe_unused]] std::size_t bytes) {
#if MIGOI_ADDRESS_SANITIZER
    ASAN_UNPOISON_MEMORY_REGION(memory, bytes);
#endif
}

}  // namespace migoi::runtime
