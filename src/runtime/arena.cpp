#include "runtime/arena.hpp"

#include <bit>

#include "core/out_of_memory.hpp"
#include "runtime/system.hpp"

namespace migoi::runtime {
namespace {

constexpr std::uint32_t small_classes = detail::largest_small_size / detail::size_class_step;
constexpr std::uint32_t classes_per_doubling = 4;
constexpr std::uint64_t slab_size = 4096;
constexpr std::uint64_t smallest_chunk = std::uint64_t{64} << 10;
constexpr std::uint64_t huge_page = std::uint64_t{2} << 20;
constexpr std::uint64_t large_arena = huge_page * 8;
constexpr std::uint64_t growth_divisor = 32;  ///< Bounds the share of an arena that is not cut yet.
constexpr std::size_t cache_line = 64;
constexpr std::uint64_t gap = poisons_memory ? detail::size_class_step : 0;

/// A large arena grows by huge pages, since what a step touches of it may lie on more small ones than a processor's
/// address cache holds.
std::uint64_t next_chunk_size(std::uint64_t reserved) {
    return reserved >= large_arena ? huge_page : std::max(std::bit_floor(reserved / growth_divisor), smallest_chunk);
}

void* take_from_system(std::uint64_t bytes) {
    if (bytes != huge_page) return ::operator new(bytes, std::nothrow);
    void* memory = ::operator new (bytes, std::align_val_t{huge_page}, std::nothrow);
    if (memory != nullptr) prefer_huge_pages(memory, bytes);
    return memory;
}

void give_to_system(void* memory, std::uint64_t bytes) {
    // Not `?:`, of which clang 14 runs both arms here.
    if (bytes != huge_page) return ::operator delete(memory);
    ::operator delete (memory, std::align_val_t{huge_page});
}

/// Where a chunk's copy begins, from `at` on. Some processors copy six times faster between addresses aligned alike.
std::byte* aligned_like(const std::byte* chunk, std::byte* at) {
    return at + (std::bit_cast<std::uintptr_t>(chunk) - std::bit_cast<std::uintptr_t>(at)) % cache_line;
}

}  // namespace

Arena::Arena(detail::Heap& heap, std::uint64_t limit, Allocator* allocator)
    : heap_(heap), limit_(limit), allocator_(allocator) {
    for (detail::FreeList& list : heap.lists) list = {nullptr, &heap};
    heap.is_poisoned = poisons_memory;
    if (poisons_memory) poisoned_.lists.assign(detail::size_class_count, {nullptr, &heap});
    own_lists_ = poisoned_.lists.data();
}

std::uint32_t Arena::large_class_of(std::uint64_t bytes) {
    const auto doublings = static_cast<std::uint32_t>(std::bit_width((bytes - 1) / detail::largest_small_size) - 1);
    const std::uint64_t base = std::uint64_t{detail::largest_small_size} << doublings;
    const auto steps = static_cast<std::uint32_t>((bytes - base - 1) / (base / classes_per_doubling) + 1);
    return small_classes + doublings * classes_per_doubling + steps;
}

std::uint64_t Arena::size_of_class(std::uint32_t size_class) {
    if (size_class <= small_classes) return std::uint64_t{size_class} * detail::size_class_step;
    const std::uint32_t steps = size_class - small_classes;
    const std::uint64_t base = std::uint64_t{detail::largest_small_size} << (steps / classes_per_doubling);
    return base + base / classes_per_doubling * (steps % classes_per_doubling);
}

void Arena::poison_all_but_link(void* piece, std::uint32_t size_class) {
    poison(piece, size_of_class(size_class));
    unpoison(piece, sizeof(void*));
}

template <class Visit>
void Arena::for_each_free_piece(Visit visit) const {
    for (std::uint32_t size_class = 0; size_class < detail::size_class_count; ++size_class) {
        for (void* piece = list_of(size_class).head; piece != nullptr; piece = *static_cast<void**>(piece))
            visit(piece, size_class);
    }
}

/// After chunks were copied whole. The gaps that they had stay addressable.
void Arena::poison_unused() const {
    if (!poisons_memory) return;
    poison(rest_.data(), rest_.size());
    for_each_free_piece(poison_all_but_link);
}

void* Arena::refill_or_throw(std::uint32_t size_class) {
    void* memory = refill(size_class, UINT64_MAX);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

detail::Block* Arena::try_allocate_block(std::uint64_t bytes) {
    const std::uint64_t total = bytes + sizeof(detail::Block);
    void* memory = try_allocate(total);
    if (memory == nullptr) return nullptr;
    const std::uint32_t size_class = class_of(total);
    const auto capacity = static_cast<std::uint32_t>(size_of_class(size_class) - sizeof(detail::Block));
    unpoison(memory, size_of_class(size_class));
    return new (memory) detail::Block{1, capacity, &list_of(size_class)};
}

/// Small pieces are cut a slab at a time and handed out in address order, so that things of one size lie together
/// in the order they were made.
void* Arena::refill(std::uint32_t size_class, std::uint64_t limit) {
    const std::uint64_t size = size_of_class(size_class);
    if (size >= smallest_chunk) {
        if (std::byte* own_chunk = new_chunk(size, limit)) return own_chunk;
    }
    if (rest_.size() < size && !find_room(size_class, limit)) return nullptr;
    const std::uint64_t stride = std::min<std::uint64_t>(size + gap, rest_.size());
    const std::uint64_t count = std::clamp<std::uint64_t>(slab_size / stride, 1, rest_.size() / stride);
    for (std::uint64_t i = count; i > 0; --i) push(size_class, &rest_[(i - 1) * stride]);
    rest_ = rest_.subspan(count * stride);
    poisoned_.gap_bytes += count * (stride - size);
    return pop(size_class);
}

void Arena::ChunkRelease::operator()(std::byte* bytes) const {
    unpoison(bytes, size);
    allocator != nullptr ? allocator->release(bytes, size, detail::size_class_step) : give_to_system(bytes, size);
}

std::byte* Arena::new_chunk(std::uint64_t bytes, std::uint64_t limit) {
    was_refused_ = false;
    if (reserved_ + bytes > limit) return nullptr;
    auto chunk = std::ranges::find_if(chunks_, [&](const Chunk& old) { return old.is_spare && old.size == bytes; });
    if (chunk == chunks_.end()) {
        void* memory =
            allocator_ != nullptr ? allocator_->allocate(bytes, detail::size_class_step) : take_from_system(bytes);
        std::unique_ptr<std::byte, ChunkRelease> fresh(static_cast<std::byte*>(memory), {allocator_, bytes});
        was_refused_ = !fresh || !has_memory_for([&] {
            chunk = chunks_.insert(chunk, {std::move(fresh), bytes, true});
        });
        if (was_refused_) return nullptr;
    }
    chunk->is_spare = false;
    poison(chunk->bytes.get(), bytes);
    reserved_ += bytes;
    return chunk->bytes.get();
}

/// Takes a new chunk, or at the limit a larger free piece, to cut from.
bool Arena::find_room(std::uint32_t size_class, std::uint64_t limit) {
    shelve_rest();
    const std::uint64_t chunk_size = next_chunk_size(reserved_);
    if (size_of_class(size_class) <= chunk_size) {
        if (std::byte* chunk = new_chunk(chunk_size, limit)) {
            rest_ = {chunk, chunk_size};
            return true;
        }
    }
    for (std::uint32_t larger = detail::size_class_count - 1; larger > size_class; --larger) {
        if (list_of(larger).head == nullptr) continue;
        rest_ = {static_cast<std::byte*>(pop(larger)), size_of_class(larger)};
        poison(rest_.data(), rest_.size());
        return true;
    }
    return false;
}

void Arena::shelve_rest() {
    while (rest_.size() >= detail::size_class_step) {
        std::uint32_t size_class = class_of(rest_.size());
        if (size_of_class(size_class) > rest_.size()) --size_class;
        push(size_class, rest_.data());
        rest_ = rest_.subspan(size_of_class(size_class));
    }
}

std::uint64_t Arena::bytes_in_use() const {
    std::uint64_t unused = rest_.size() + poisoned_.gap_bytes;
    for_each_free_piece([&](void* /*piece*/, std::uint32_t size_class) { unused += size_of_class(size_class); });
    return reserved_ - unused;
}

/// Leaves out what is yet to be cut. Of a chunk that is one free piece, as a table that has grown leaves behind, only
/// the link matters.
std::uint64_t Arena::length_to_copy(const Chunk& chunk) const {
    if (chunk.is_spare) return 0;
    constexpr int longest_search = 8;
    void* piece = list_of(class_of(chunk.size)).head;
    for (int i = 0; i < longest_search && piece != nullptr; ++i, piece = *static_cast<void**>(piece)) {
        if (piece == chunk.bytes.get()) return sizeof piece;
    }
    const bool ends_uncut = rest_.size() < chunk.size && rest_.data() + rest_.size() == chunk.bytes.get() + chunk.size;
    return ends_uncut ? chunk.size - rest_.size() : chunk.size;
}

bool Arena::copy_to(Copy& copy) const {
    try {
        copy.lengths_.reserve(chunks_.capacity());
        copy.poisoned_.lists.reserve(poisoned_.lists.size());
        const std::size_t needed = reserved_ + chunks_.size() * cache_line;
        if (copy.capacity_ < needed) {
            const std::size_t capacity = std::max(needed, copy.capacity_ + copy.capacity_ / 2);
            copy.bytes_.reset(new std::byte[capacity]);
            copy.capacity_ = capacity;
        }
    } catch (const std::bad_alloc&) {
        return false;
    }
    copy.original_ = identity_;
    copy.rest_ = rest_;
    copy.poisoned_ = poisoned_;
    copy.lengths_.clear();
    std::byte* to = copy.bytes_.get();
    for (const Chunk& chunk : chunks_) {
        const std::uint64_t length = copy.lengths_.emplace_back(length_to_copy(chunk));
        unpoison(chunk.bytes.get(), length);
        if (length != 0) to = std::copy_n(chunk.bytes.get(), length, aligned_like(chunk.bytes.get(), to));
    }
    copy.size_ = static_cast<std::size_t>(to - copy.bytes_.get());
    poison_unused();
    return true;
}

void Arena::restore(const Copy& copy) {
    std::byte* from = copy.bytes_.get();
    rest_ = copy.rest_;
    std::ranges::copy(copy.poisoned_.lists, own_lists_);
    poisoned_.gap_bytes = copy.poisoned_.gap_bytes;
    reserved_ = 0;
    for (std::size_t index = 0; index < chunks_.size(); ++index) {
        Chunk& chunk = chunks_[index];
        const std::uint64_t length = index < copy.lengths_.size() ? copy.lengths_[index] : 0;
        chunk.is_spare = length == 0;
        poison(chunk.bytes.get(), chunk.size);
        if (chunk.is_spare) continue;
        unpoison(chunk.bytes.get(), length);
        from = aligned_like(chunk.bytes.get(), from);
        std::copy_n(from, length, chunk.bytes.get());
        from += length;
        reserved_ += chunk.size;
    }
    poison_unused();
}

}  // namespace migoi::runtime
