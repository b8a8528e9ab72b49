// A top-level or model's array that is passed as `inout` must be as it was after a fault. Rather than copy it for the
// callee, the caller lends it: the callee changes the shared block in place, and notes each element that it replaces.
// The script compiler lends only arrays of plain data, and only to a callee that has no other way to see them.
#pragma once
#include <migoi/detail/heap.hpp>

namespace migoi::detail {

/// Followed by the notes, each an index and that element's old bytes.
struct Loan {
    Loan* next;
    std::byte* data;
    std::uint32_t stride;
    std::uint32_t used;  ///< In bytes.
    std::uint32_t room;

    std::byte* notes() { return reinterpret_cast<std::byte*>(this + 1); }
    [[nodiscard]] std::uint32_t note_size() const { return stride + std::uint32_t{sizeof(std::uint32_t)}; }
};

namespace loans {

/// A smaller array is as quickly copied.
inline constexpr std::uint64_t fewest_bytes = 1024;
/// A callee that changes more than the notes have room for gets its copy after all.
inline constexpr std::uint64_t most_note_bytes = 64 << 10;

/// For a block that only the lender and the callee hold.
inline void open(Site site, void* data, std::uint32_t size, std::size_t stride) {
    const std::uint64_t bytes = std::uint64_t{size} * stride;
    if (bytes < fewest_bytes || block_of(data).references != 2) return;
    const auto room = static_cast<std::uint32_t>(bytes / 4 < most_note_bytes ? bytes / 4 : most_note_bytes);
    Loan*& first = site.world().loans;
    first = new (allocate(site, sizeof(Loan) + room))
        Loan{first, static_cast<std::byte*>(data), static_cast<std::uint32_t>(stride), 0, room};
}

/// Null unless the block is lent, and nothing else has come to share it.
inline Loan* find(WorldState& world, void* data) {
    Loan* loan = world.loans;
    while (loan != nullptr && loan->data != data) loan = loan->next;
    return loan != nullptr && block_of(data).references == 2 ? loan : nullptr;
}

/// Whether the element may be replaced where it lies.
MIGOI_NOINLINE bool note(WorldState& world, void* data, std::uint32_t index) {
    Loan* loan = find(world, data);
    if (loan == nullptr || loan->room - loan->used < loan->note_size()) return false;
    std::byte* added = loan->notes() + loan->used;
    std::memcpy(added, &index, sizeof index);
    std::memcpy(added + sizeof index, loan->data + std::size_t{index} * loan->stride, loan->stride);
    loan->used += loan->note_size();
    return true;
}

/// Keeps the changes. The lender must take the callee's array at once.
inline void close(WorldState& world, const void* data) {
    Loan** link = &world.loans;
    while (*link != nullptr && (*link)->data != data) link = &(*link)->next;
    if (Loan* loan = *link) {
        *link = loan->next;
        deallocate(loan);
    }
}

/// For a fault, which always ends the callee and its caller.
inline void undo_all(WorldState& world) {
    while (Loan* loan = world.loans) {
        while (loan->used != 0) {
            loan->used -= loan->note_size();
            const std::byte* last = loan->notes() + loan->used;
            std::uint32_t index = 0;
            std::memcpy(&index, last, sizeof index);
            std::memcpy(loan->data + std::size_t{index} * loan->stride, last + sizeof index, loan->stride);
        }
        close(world, loan->data);
    }
}

}  // namespace loans

}  // namespace migoi::detail
