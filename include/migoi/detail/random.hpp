// Seeded random numbers. The generator is SplitMix64, whose one word of state lives in the world.
#pragma once
#include <migoi/detail/context.hpp>
#include <migoi/detail/geometry.hpp>

namespace migoi::detail {

inline std::uint64_t next_random(WorldState& world) {
    std::uint64_t bits = world.random += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

/// `count` is not zero. The bias of the remainder is below one part in 2^32.
inline std::uint32_t random_below(WorldState& world, std::uint32_t count) {
    return static_cast<std::uint32_t>(next_random(world) % count);
}

}  // namespace migoi::detail

namespace migoi::lib {

inline void seed_random(detail::Site site, std::int64_t seed) {
    site.world().random = static_cast<std::uint64_t>(seed);
}

/// In 0..1, without 1.
inline float random(detail::Site site) {
    return static_cast<float>(detail::next_random(site.world()) >> 40) * 0x1p-24F;
}
inline float random(detail::Site site, float from, float to) { return from + (to - from) * random(site); }
inline float random(detail::Site site, float to) { return random(site) * to; }

/// In `from..to`, without `to`. An empty range gives `from` and draws nothing.
inline std::int32_t random(detail::Site site, std::int32_t from, std::int32_t to) {
    if (to <= from) return from;
    const auto count = static_cast<std::uint32_t>(std::int64_t{to} - from);
    return static_cast<std::int32_t>(std::int64_t{from} + detail::random_below(site.world(), count));
}
inline std::int32_t random(detail::Site site, std::int32_t to) { return random(site, 0, to); }

inline bool chance(detail::Site site, float probability) { return random(site) < probability; }
inline Vec2 random_direction(detail::Site site) { return from_angle(random(site) * static_cast<float>(2 * pi)); }

/// The patterns' `rand`, which the game may pin to a constant.
inline double rand(detail::Site site) {
    detail::WorldState& world = site.world();
    return world.has_fixed_rand ? world.fixed_rand : static_cast<double>(detail::next_random(world) >> 11) * 0x1p-53;
}

}  // namespace migoi::lib
