#include "heap_meter.hpp"

#include <atomic>
#include <cerrno>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>

// A sanitizer has a `malloc` of its own.
#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define MIGOI_IS_SANITIZED
#endif
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define MIGOI_IS_SANITIZED
#endif
#if defined(__GLIBC__) && !defined(MIGOI_IS_SANITIZED)
#define MIGOI_SEES_MALLOC 1
#else
#define MIGOI_SEES_MALLOC 0
#endif

namespace {

std::atomic<std::uint64_t> calls;
std::atomic<std::uint64_t> held;
std::atomic<bool (*)()> refusal;

/// Precedes what `operator new` gives.
struct Header {
    void* piece;
    std::size_t size;
};

constexpr std::align_val_t usual_alignment{alignof(std::max_align_t)};

}  // namespace

#if MIGOI_SEES_MALLOC
// glibc lets a program define these, and then calls them itself too.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {
void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* memory, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);

void* malloc(std::size_t size) noexcept {
    ++calls;
    return __libc_malloc(size);
}
void* calloc(std::size_t count, std::size_t size) noexcept {
    ++calls;
    return __libc_calloc(count, size);
}
void* realloc(void* memory, std::size_t size) noexcept {
    ++calls;
    return __libc_realloc(memory, size);
}
void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
    ++calls;
    return __libc_memalign(alignment, size);
}
int posix_memalign(void** memory, std::size_t alignment, std::size_t size) noexcept {
    *memory = aligned_alloc(alignment, size);
    return *memory != nullptr ? 0 : ENOMEM;
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
#endif

void* operator new(std::size_t size, std::align_val_t alignment, const std::nothrow_t& /*tag*/) noexcept {
    if (const auto refuses = refusal.load(); refuses != nullptr && refuses()) return nullptr;
    if (!MIGOI_SEES_MALLOC) ++calls;
    std::size_t room = size + static_cast<std::size_t>(alignment);
    void* piece = std::malloc(sizeof(Header) + room);
    if (piece == nullptr) return nullptr;
    void* memory = static_cast<Header*>(piece) + 1;
    std::align(static_cast<std::size_t>(alignment), size, memory, room);
    const Header header{piece, size};
    std::memcpy(static_cast<std::byte*>(memory) - sizeof header, &header, sizeof header);
    held += size;
    return memory;
}

void* operator new(std::size_t size, std::align_val_t alignment) {
    if (void* memory = operator new(size, alignment, std::nothrow)) return memory;
    throw std::bad_alloc();
}

void* operator new(std::size_t size) { return operator new(size, usual_alignment); }
void* operator new(std::size_t size, const std::nothrow_t& tag) noexcept {
    return operator new(size, usual_alignment, tag);
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    if (memory == nullptr) return;
    Header header{};
    std::memcpy(&header, static_cast<std::byte*>(memory) - sizeof header, sizeof header);
    held -= header.size;
    std::free(header.piece);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { operator delete(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    operator delete(memory);
}

namespace migoi::bench {

std::uint64_t allocator_calls() { return calls; }
std::uint64_t bytes_held() { return held; }
void refuse_allocations(bool (*refuses)()) { refusal = refuses; }

bool has_own_malloc() { return MIGOI_SEES_MALLOC != 0; }

bool meter_works() {
    constexpr std::size_t size = 100;
    const std::uint64_t calls_before = calls;
    const std::uint64_t held_before = held;
    void* volatile from_new = operator new(size);
    void* volatile from_malloc = std::malloc(size);
    const bool works = calls == calls_before + 1 + MIGOI_SEES_MALLOC && held == held_before + size;
    std::free(from_malloc);
    operator delete(from_new);
    return works;
}

}  // namespace migoi::bench
