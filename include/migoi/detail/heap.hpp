// Reference-counted blocks from the world's own memory. Every script value may be moved with `memcpy`, and all
// zeros is always a valid, empty value.
#pragma once
#include <cstring>
#include <new>

#include <migoi/detail/work.hpp>

#if MIGOI_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#endif

namespace migoi::detail {

/// `std::move` without its header.
template <class T>
MIGOI_INLINE T&& move(T& value) {
    return static_cast<T&&>(value);
}

MIGOI_INLINE Block& block_of(void* contents) { return *(static_cast<Block*>(contents) - 1); }

/// `work::note`, for code that has a block's contents and no `Site`.
MIGOI_INLINE void note_work_on(void* contents, std::uint64_t amount) {
    if (amount < work::least) [[likely]]
        return;
    auto* heap = reinterpret_cast<std::byte*>(block_of(contents).home->heap);
    work::add(*reinterpret_cast<WorldState*>(heap - offsetof(WorldState, heap)), amount);
}

/// Gives room for at least `bytes`, not cleared, with one reference.
inline void* allocate(Site site, std::uint64_t bytes) {
    const std::uint64_t total = bytes + sizeof(Block);
    if (total <= largest_small_size) {
        const auto size_class = static_cast<std::uint32_t>((total + size_class_step - 1) / size_class_step);
        FreeList& list = site.world().heap.lists[size_class];
        if (void* memory = list.head) {
            std::memcpy(static_cast<void*>(&list.head), memory, sizeof(void*));
            const auto capacity = static_cast<std::uint32_t>(size_class * size_class_step - sizeof(Block));
            return new (memory) Block{1, capacity, &list} + 1;
        }
    }
    return checked(site.api().allocate(site.mark(), bytes)) + 1;
}

inline void push_free(FreeList& list, void* memory) {
    std::memcpy(memory, static_cast<void*>(&list.head), sizeof(void*));
    list.head = memory;
}

inline void deallocate(void* contents) {
    Block& block = block_of(contents);
    FreeList& home = *block.home;
#if MIGOI_ADDRESS_SANITIZER
    if (home.heap->is_poisoned) ASAN_POISON_MEMORY_REGION(&block.home, sizeof(void*) + block.capacity);
#endif
    push_free(home, &block);
}

/// How deep arrays and maps may lie in one another, as a struct that holds an array of itself allows.
inline constexpr std::uint32_t max_value_depth = 1000;

/// Drops one reference, and with the last calls `destroy_contents`. Blocks deeper than `max_value_depth`, or than the
/// C++ stack has room for, are left to the end of the world.
template <class Destroy>
MIGOI_INLINE void release_block(void* contents, Destroy destroy_contents) {
    Block& block = block_of(contents);
    if (--block.references != 0) return;
    Heap& heap = *block.home->heap;
    if (heap.release_depth >= max_value_depth || !heap.has_stack_at(heap.release_depth)) return;
    ++heap.release_depth;
    destroy_contents();
    --heap.release_depth;
    deallocate(contents);
}

/// Copies and destroys values of a C++ type. The interpreter has a twin that goes by type descriptions, so that
/// arrays and maps are written once for both.
template <class T>
struct ValueOps {
    static constexpr std::size_t size() { return sizeof(T); }

    static void copy(void* to, const void* from, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) new (static_cast<T*>(to) + i) T(static_cast<const T*>(from)[i]);
    }
    static void destroy(void* values, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) static_cast<T*>(values)[i].~T();
    }
};

}  // namespace migoi::detail
