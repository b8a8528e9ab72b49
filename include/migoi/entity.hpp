#pragma once
#include <cstdint>

namespace migoi {

/// Names an entity in the world that spawned it. Owns nothing; pass it by value.
/// Safe to keep after the entity is destroyed: lookups then fail, even once the slot is reused.
/// Like `int`, it is left uninitialised by `Entity e;`.
struct Entity {
    std::uint32_t slot;
    std::uint32_t generation;  ///< Live entities start at 1, so `Entity{}` is null.

    [[nodiscard]] constexpr bool is_null() const { return generation == 0; }
    friend constexpr bool operator==(Entity, Entity) = default;
};

}  // namespace migoi
