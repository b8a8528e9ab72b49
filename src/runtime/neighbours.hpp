// Finds the instances of a model, or the rows of a store, around a place without going through all of them.
//
// An index stays right as long as it hears of every arrival, move and end. It is no part of the world's state.
#pragma once
#include <functional>
#include <optional>

#include "runtime/point_index.hpp"
#include "runtime/world.hpp"

namespace migoi::runtime {

/// The entity has been given a position, a model or a component, or is about to be, or it has been destroyed.
inline void note_move(World& world, std::uint32_t slot) {
    if (world.api.note_move != nullptr) [[unlikely]]
        world.api.note_move(world.ground(), slot);
}

/// Anything may have moved.
void forget_positions(World& world);

/// What `near` gives, until the next call. Nothing if the caller is to test every instance.
std::optional<std::span<const Entity>> find_near(Context& level, std::uint32_t model, Vec3 centre, float radius);

/// Visits rows in order, among them each whose entity lies in the box when its turn comes. The box is flat: it bounds
/// x and y, or with `uses_z` x and z, and its own z is 0. No row of the store may move meanwhile.
void visit_rows_near(Context& level, const detail::Store& store, const Box& box, bool uses_z,
                     const std::function<void(std::uint32_t row)>& visit);

}  // namespace migoi::runtime
