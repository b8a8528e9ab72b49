// Sets aside the bodies that can touch nothing, at the cost of a few instructions each.
//
// For each bit, either those that have it in their mask or those that have it in their layer are the fewer: the ships,
// say, and not the bullets. Every contact involves one of the few. So they mark the space around them, and only the
// bodies that lie in marked space need a closer look.
#pragma once
#include <optional>
#include <vector>

#include <migoi/detail/world_state.hpp>

#include "runtime/kernels.hpp"

namespace migoi::runtime {

class ContactSieve {
public:
    /// The rows below `count` that may touch or be touched, in order, until the next call. `bits` are those that both a
    /// mask and a layer have.
    const std::vector<std::uint32_t>& sift(const detail::BodyColumns& bodies, std::uint32_t count, std::int32_t bits);

private:
    /// From a sample. Any guess gives the same contacts.
    struct Guess {
        std::int32_t rare_in_masks = 0;
        float usual_radius = 0;  ///< Few are larger, and it is not negative.
    };

    [[nodiscard]] std::optional<Guess> guess() const;
    void find_rows(std::int32_t in_mask, std::int32_t in_layer);
    [[nodiscard]] std::optional<Cubes> choose_cubes(float usual_radius);
    void mark_around_rows(Cubes cubes, float usual_radius);
    void find_marked_rows(Cubes cubes, float usual_radius);

    detail::BodyColumns bodies_{};
    std::uint32_t count_ = 0;
    std::int32_t bits_ = 0;
    std::vector<std::uint32_t> rows_;
    std::vector<float> radii_;
    std::vector<std::uint64_t> marks_;  ///< A bit for each bucket.
};

}  // namespace migoi::runtime
