// A world's own memory. Nothing in it moves, and nothing goes back to the system before the world ends.
// Under AddressSanitizer, what is free is poisoned, and so is a gap after each piece.
#pragma once
#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include <migoi/allocator.hpp>
#include <migoi/detail/heap.hpp>

#include "runtime/poison.hpp"

namespace migoi::runtime {

class Arena {
    /// Unused without AddressSanitizer. With it the `Heap`'s lists stay empty, since code that takes from those by
    /// itself would get poisoned memory.
    struct Poisoned {
        std::vector<detail::FreeList> lists;
        std::uint64_t gap_bytes = 0;
    };

public:
    /// The arena's bytes at one moment. Its free lists lie in the `Heap`, which has to be copied with it.
    class Copy {
    public:
        [[nodiscard]] std::size_t size() const { return size_; }

    private:
        friend class Arena;

        std::shared_ptr<const void> original_;
        std::vector<std::uint64_t> lengths_;  ///< What it holds of each chunk; 0 for a spare one.
        std::unique_ptr<std::byte[]> bytes_;
        std::size_t size_ = 0;
        std::size_t capacity_ = 0;
        std::span<std::byte> rest_;
        Poisoned poisoned_;
    };

    /// Without an allocator it takes its memory from the system.
    Arena(detail::Heap& heap, std::uint64_t limit, Allocator* allocator = nullptr);

    /// For what scripts ask for. Null if that would pass the limit.
    void* try_allocate(std::uint64_t bytes) {
        if (bytes > largest_allocation) return nullptr;
        const std::uint32_t size_class = class_of(bytes);
        return hand_out(list_of(size_class).head != nullptr ? pop(size_class) : refill(size_class, limit_), bytes);
    }

    /// For the runtime's own tables, which the limits on entities and fibers already bound.
    void* allocate(std::uint64_t bytes) {
        const std::uint32_t size_class = class_of(bytes);
        return hand_out(list_of(size_class).head != nullptr ? pop(size_class) : refill_or_throw(size_class), bytes);
    }

    /// `bytes` is what was asked for.
    void release(void* memory, std::uint64_t bytes) { push(class_of(bytes), memory); }

    detail::Block* try_allocate_block(std::uint64_t bytes);

    /// Whether the last failure was for want of the system's memory, and not at the limit.
    [[nodiscard]] bool was_refused() const { return was_refused_; }

    /// The bytes taken from the system, less those that lie unused. It walks every free list.
    [[nodiscard]] std::uint64_t bytes_in_use() const;

    /// False, with the copy as it was, if there is no memory for it.
    [[nodiscard]] bool copy_to(Copy& copy) const;
    [[nodiscard]] bool is_original_of(const Copy& copy) const { return copy.original_ == identity_; }
    void restore(const Copy& copy);

private:
    struct ChunkRelease {
        Allocator* allocator;
        std::uint64_t size;

        void operator()(std::byte* bytes) const;
    };

    struct Chunk {
        std::unique_ptr<std::byte, ChunkRelease> bytes;
        std::uint64_t size;
        bool is_spare;  ///< A restore has gone back to before it was taken. Other copies may still need its address.
    };

    /// Small enough that every length fits an `int`.
    static constexpr std::uint64_t largest_allocation = std::uint64_t{7} << 28;

    static std::uint32_t class_of(std::uint64_t bytes) {
        if (bytes > detail::largest_small_size) return large_class_of(bytes);
        return static_cast<std::uint32_t>((bytes + detail::size_class_step - 1) / detail::size_class_step);
    }
    static std::uint32_t large_class_of(std::uint64_t bytes);
    static std::uint64_t size_of_class(std::uint32_t size_class);

    [[nodiscard]] detail::FreeList& list_of(std::uint32_t size_class) const {
        return poisons_memory ? own_lists_[size_class] : heap_.lists[size_class];
    }
    void* pop(std::uint32_t size_class) {
        void* memory = list_of(size_class).head;
        list_of(size_class).head = *static_cast<void**>(memory);
        return memory;
    }
    void push(std::uint32_t size_class, void* memory) {
        if constexpr (poisons_memory) poison_all_but_link(memory, size_class);
        detail::push_free(list_of(size_class), memory);
    }
    static void* hand_out(void* piece, std::uint64_t bytes) {
        constexpr std::uint64_t step = detail::size_class_step;
        if (piece != nullptr) unpoison(piece, (bytes + step - 1) / step * step);
        return piece;
    }
    static void poison_all_but_link(void* piece, std::uint32_t size_class);
    void poison_unused() const;
    template <class Visit>
    void for_each_free_piece(Visit visit) const;
    void* refill(std::uint32_t size_class, std::uint64_t limit);
    void* refill_or_throw(std::uint32_t size_class);
    std::byte* new_chunk(std::uint64_t bytes, std::uint64_t limit);
    bool find_room(std::uint32_t size_class, std::uint64_t limit);
    void shelve_rest();
    [[nodiscard]] std::uint64_t length_to_copy(const Chunk& chunk) const;

    detail::Heap& heap_;
    std::uint64_t limit_;
    Allocator* allocator_;
    std::uint64_t reserved_ = 0;
    bool was_refused_ = false;
    std::span<std::byte> rest_;  ///< What is still uncut of the newest chunk.
    std::vector<Chunk> chunks_;
    Poisoned poisoned_;
    detail::FreeList* own_lists_ = nullptr;                            ///< Those of `poisoned_`, which blocks point at.
    std::shared_ptr<const void> identity_ = std::make_shared<char>();  ///< Unlike `this`, never another arena's.
};

/// Zeroes a piece for which `bytes`, not 0, were asked. The smallest take no call.
inline void* clear_piece(void* piece, std::uint64_t bytes) {
    constexpr std::uint64_t step = detail::size_class_step;
    if (bytes > 3 * step) return std::memset(piece, 0, bytes);
    const std::uint64_t last = (bytes - 1) / step;
    auto* const first = static_cast<std::byte*>(piece);
    std::memset(first, 0, step);
    std::memset(first + last / 2 * step, 0, step);
    std::memset(first + last * step, 0, step);
    return piece;
}

/// Moves `size` elements to new memory with room for `new_capacity`. New elements are zero.
template <class T>
void regrow(Arena& arena, T*& data, std::size_t size, std::size_t capacity, std::size_t new_capacity) {
    auto* bigger = static_cast<T*>(arena.allocate(new_capacity * sizeof(T)));  // NOLINT(bugprone-sizeof-expression)
    std::fill(std::copy_n(data, size, bigger), bigger + new_capacity, T{});
    if (data != nullptr) arena.release(data, capacity * sizeof(T));  // NOLINT(bugprone-sizeof-expression)
    data = bigger;
}

inline constexpr std::uint32_t first_capacity = 16;

/// A growing array of plain data that itself is plain data.
template <class T>
struct ArenaVector {
    T* data;
    std::uint32_t size;
    std::uint32_t capacity;

    T& operator[](std::size_t index) const { return data[index]; }
    [[nodiscard]] T* begin() const { return data; }
    [[nodiscard]] T* end() const { return data + size; }

    /// The next `push` then cannot throw.
    void make_room(Arena& arena) {
        if (size != capacity) return;
        const std::uint32_t new_capacity = std::max(first_capacity, capacity * 2);
        regrow(arena, data, size, capacity, new_capacity);
        capacity = new_capacity;
    }

    void push(Arena& arena, T value) {
        make_room(arena);
        data[size++] = value;
    }
};

}  // namespace migoi::runtime
