// The recent past of a world, to go back to.
#pragma once
#include <deque>

#include <migoi/world.hpp>

namespace migoi::player {

/// It keeps saves rather than snapshots, so the past can still be visited after a reload, a load or a restart.
class Timeline {
public:
    /// Call it after each step. It forgets what lay ahead. A world that is slow to save is kept less often.
    void add(const World& world);

    /// Puts the world at one of the moments.
    Status seek(World& world, std::size_t moment);

    [[nodiscard]] std::size_t size() const { return moments_.size(); }
    /// The moment that the world is at, or has last passed.
    [[nodiscard]] std::size_t position() const { return visited_.value_or(std::max<std::size_t>(size(), 1) - 1); }

private:
    void keep(const World& world);
    void drop_newest();

    std::deque<std::string> moments_;
    std::size_t bytes_ = 0;
    std::optional<std::size_t> visited_;  ///< Nothing while the world is in the present.
    int steps_to_skip_ = 0;
    bool has_present_ = false;  ///< The newest moment is of the world's latest frame.
};

}  // namespace migoi::player
