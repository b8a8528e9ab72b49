// The rows of a component store, in a world's arena or outside it.
#pragma once
#include <migoi/allocator.hpp>

#include "runtime/memory.hpp"

namespace migoi::runtime {

using detail::Store;

/// Where a store's pages and tables come from: the arena if there is one, else the allocator, else the system.
struct StoreMemory {
    Arena* arena = nullptr;
    Allocator* allocator = nullptr;
    std::size_t alignment = alignof(std::max_align_t);

    /// Null if there is no more.
    [[nodiscard]] void* allocate(std::size_t bytes) const;
    void release(void* memory, std::size_t bytes) const;
};

/// Makes room for a last row for this entity, and gives its memory. Null if there is no more.
void* prepare_row(Store& store, const StoreMemory& memory, Entity entity);
/// Makes the prepared row, which now holds a value, the entity's.
void commit_row(Store& store, Entity entity);
/// Makes a hole of the entity's row, and gives its number. `core::none` if it has none.
std::uint32_t vacate_row(Store& store, Entity entity);
/// Does nothing if the row is no hole any more. Without `ops` the rows are plain data.
void fill_hole(Store& store, std::uint32_t row, const detail::ObjectOps* ops);

/// Whether a page of `first` that is in use has no holes, and the same entities as that of `second`. Then both get one
/// number in `Store::rosters`.
bool match_rosters(const Store& first, const Store& second, std::uint32_t page, std::uint64_t& rosters_made);

/// The components of a C++ type that is not plain data. It lies outside the arena, and a copy copies them.
class ObjectStore {
public:
    ObjectStore(const detail::ObjectOps& ops, Allocator* allocator);
    /// Only if `can_copy`. Throws `std::bad_alloc`, or what the components throw.
    ObjectStore(const ObjectStore& other);
    /// Likewise, and reuses this store's memory.
    ObjectStore& operator=(const ObjectStore& other);
    ~ObjectStore();

    [[nodiscard]] bool can_copy() const { return ops_->copy != nullptr; }
    [[nodiscard]] const detail::ObjectOps& ops() const { return *ops_; }
    [[nodiscard]] const StoreMemory& memory() const { return memory_; }
    void clear();

    Store rows{};

private:
    const detail::ObjectOps* ops_;
    StoreMemory memory_;
};

}  // namespace migoi::runtime
