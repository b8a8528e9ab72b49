#pragma once
#include <migoi/detail/compiler.hpp>

namespace migoi::runtime {

/// Asks for memory that is about to be used. Any address will do.
MIGOI_INLINE void prefetch([[maybe_unused]] const void* address) {
#if MIGOI_GNU_EXTENSIONS
    __builtin_prefetch(address);
#endif
}

}  // namespace migoi::runtime
