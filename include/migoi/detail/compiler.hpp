// What the C++ compilers spell differently.
#pragma once

// MIGOI_STANDARD_CXX makes g++ and clang++ take the paths that other compilers do, so that those can be tested.
#if defined(__GNUC__) && !defined(MIGOI_STANDARD_CXX)
#define MIGOI_GNU_EXTENSIONS 1
#else
#define MIGOI_GNU_EXTENSIONS 0
#endif

#if MIGOI_GNU_EXTENSIONS
#define MIGOI_INLINE [[gnu::always_inline]] inline
#define MIGOI_NOINLINE [[gnu::noinline]] inline
#define MIGOI_COLD [[gnu::cold, gnu::noinline]] inline
#elif defined(_MSC_VER)
#define MIGOI_INLINE __forceinline
#define MIGOI_NOINLINE __declspec(noinline) inline
#define MIGOI_COLD __declspec(noinline) inline
#else
#define MIGOI_INLINE inline
#define MIGOI_NOINLINE inline
#define MIGOI_COLD inline
#endif

// No instruction, but the compiler moves no load or store across it, so a crash finds the stores before it done.
#if MIGOI_GNU_EXTENSIONS
#define MIGOI_CRASH_FENCE() __atomic_signal_fence(__ATOMIC_SEQ_CST)
#else
#include <atomic>
#define MIGOI_CRASH_FENCE() ::std::atomic_signal_fence(::std::memory_order_seq_cst)
#endif

#if defined(__SANITIZE_ADDRESS__)
#define MIGOI_ADDRESS_SANITIZER 1
#elif defined(__has_feature)
#define MIGOI_ADDRESS_SANITIZER __has_feature(address_sanitizer)
#else
#define MIGOI_ADDRESS_SANITIZER 0
#endif

#if defined(MIGOI_STATIC_MODULE)
#define MIGOI_EXPORT extern "C"
#elif defined(_WIN32)
#define MIGOI_EXPORT extern "C" __declspec(dllexport)
#else
#define MIGOI_EXPORT extern "C" [[gnu::visibility("default")]]
#endif

static_assert(sizeof(void*) == 8, "Script layouts assume 64-bit pointers");

// A script's line that is only an inlined call would have no code of its own for a debugger to stop in.
#ifdef MIGOI_DEBUG
#undef MIGOI_INLINE
#define MIGOI_INLINE inline
#endif
