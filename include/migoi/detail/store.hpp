// The components of one type, as queries read them.
#pragma once
#include <cstddef>

#include <migoi/entity.hpp>

namespace migoi::detail {

/// Plain data. The rows lie in pages, so adding one moves no other. A removed row stays as a hole, with a null entity,
/// until no query or script is running; then the last row fills it.
struct Store {
    static constexpr std::uint32_t rows_per_page = 256;

    std::byte** pages;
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

    /// Null if the entity has none.
    [[nodiscard]] void* find(Entity entity) const {
        const std::uint32_t row = entity.slot < slots ? rows[entity.slot] : 0;
        return row != 0 && entities[row - 1] == entity ? at(row - 1) : nullptr;
    }

    /// Stores that were filled together have an entity in the same row, which spares the search.
    template <class T>
    [[nodiscard]] T* find(Entity entity, std::uint32_t likely_row) const {
        const bool is_there = likely_row < count && entities[likely_row] == entity;
        return static_cast<T*>(is_there ? at(likely_row, sizeof(T)) : find(entity));
    }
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
