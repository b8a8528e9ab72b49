// What built-ins do to large values, so that a resume ends in time however few its turns are. Work is counted in the
// time that it takes to copy one byte. Like memory, it depends on what is shared and on what has room to grow.
#pragma once
#include <migoi/detail/context.hpp>

namespace migoi::detail::work {

/// As much as counts for one loop turn.
inline constexpr std::int64_t per_turn = 128;
/// Less is not counted. The compiler's price for the call stands for it.
inline constexpr std::uint64_t least = 512;

inline constexpr std::uint64_t per_comparison = 4;  ///< Of two numbers, in a search.
inline constexpr std::uint64_t per_item = 32;       ///< One turn of a built-in's own loop.
inline constexpr std::uint64_t per_visit = 128;     ///< Reaching an instance or a fiber, or a value by its description.

MIGOI_INLINE bool is_spent(const WorldState& world) { return world.work > world.most_work; }

/// For code that cannot fault. If it is too much, the next loop turn or call faults.
MIGOI_INLINE void add(WorldState& world, std::uint64_t amount) {
    world.work += static_cast<std::int64_t>(amount);
    world.ask_for_look();
    if (is_spent(world)) world.budget = 0;
}

MIGOI_INLINE void note(WorldState& world, std::uint64_t amount) {
    if (amount >= least) [[unlikely]]
        add(world, amount);
}

MIGOI_INLINE void check(Site site) {
    if (is_spent(site.world())) [[unlikely]]
        fail(site, Fault::loop_budget);
}

MIGOI_NOINLINE void pay_in_full(Site site, std::uint64_t amount) {
    add(site.world(), amount);
    check(site);
}

MIGOI_INLINE void pay(Site site, std::uint64_t amount) {
    if (amount >= least) [[unlikely]]
        pay_in_full(site, amount);
}

}  // namespace migoi::detail::work
