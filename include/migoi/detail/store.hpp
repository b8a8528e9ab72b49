// The components of one type, as queries read them.
#pragma once
#include <cstddef>

#include <migoi/entity.hpp>

namespace migoi::detail {

/// How many components a world has removed. A type of its own, so that the C++ compiler knows that writing to a
/// component leaves it as it was.
enum class Removals : std::uint64_t {};

/// Plain data. The rows lie in pages, so adding one moves no other. A removed row stays as a hole, with a null entity,
/// until no query or script is running; then the last row fills it.
struct Store {
    static constexpr std::uint32_t rows_per_page = 256;

    std::byte** pages;
    /// For each page, 0 or a number that stands for its list of entities, which has no holes. Queries hand the numbers
    /// out, and changing a page takes its number away. Pages with the same one can be walked side by side.
    std::uint64_t* rosters;
    Entity* entities;     ///< For each row.
    std::uint32_t* rows;  ///< For each entity slot below `slots`: its row plus one, or 0.
    std::uint32_t count;
    std::uint32_t capacity;  ///< Of `entities`, and in rows of `pages`. Pages that were never needed are null.
    std::uint32_t slots;
    std::uint32_t row_size;

    [[nodiscard]] void* at(std::uint32_t row, std::size_t size) const {
        return pages[row / rows_per_page] + row % rows_per_page * size;
    }
    [[nodiscard]] void* at(std::uint32_t row) const { return at(row, row_size); }
    template <class T>
    [[nodiscard]] T* at(std::uint32_t row) const {
        return static_cast<T*>(at(row, sizeof(T)));
    }

    /// Null if the entity has none.
    [[nodiscard]] void* find(Entity entity) const {
        const std::uint32_t row = row_of(entity.slot);
        return row < count && entities[row] == entity ? at(row) : nullptr;
    }

    /// Of the entity that lives in the slot, since a store holds no others. Above every row if it has none.
    [[nodiscard]] std::uint32_t row_of(std::uint32_t slot) const { return (slot < slots ? rows[slot] : 0) - 1; }
};

/// How the rows of a store of C++ objects are made, copied and ended.
struct ObjectOps {
    std::size_t size;
    std::size_t alignment;
    void (*move)(void* to, void* from);
    void (*copy)(void* to, const void* from);  ///< Null if the type cannot be copied.
    void (*destroy)(void*);
    void (*assign)(void* to, void* from) = nullptr;  ///< Moves. Null if the type cannot be assigned.
};

}  // namespace migoi::detail
