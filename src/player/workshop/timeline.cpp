#include "player/workshop/timeline.hpp"

#include <chrono>

namespace migoi::player {
namespace {

constexpr std::size_t most_moments = 3600;
constexpr std::size_t most_snapshot_bytes = std::size_t{256} << 20;
constexpr std::chrono::milliseconds time_per_step(2);
constexpr int most_steps_skipped = 120;

}  // namespace

void Timeline::keep(const World& world) {
    Result<std::string> saved = world.save();
    has_present_ = static_cast<bool>(saved);
    if (!saved) return;
    bytes_ += saved->size();
    moments_.push_back(std::move(*saved));
}

void Timeline::drop_newest() {
    bytes_ -= moments_.back().size();
    moments_.pop_back();
}

void Timeline::add(const World& world) {
    while (visited_ && size() > *visited_ + 1) drop_newest();
    visited_.reset();
    has_present_ = false;
    if (steps_to_skip_-- > 0) return;
    const auto start = std::chrono::steady_clock::now();
    keep(world);
    const std::int64_t steps = (std::chrono::steady_clock::now() - start) / time_per_step;
    steps_to_skip_ = static_cast<int>(std::min<std::int64_t>(steps, most_steps_skipped));
    while (size() > most_moments || (bytes_ > most_snapshot_bytes && size() > 1)) {
        bytes_ -= moments_.front().size();
        moments_.pop_front();
    }
}

Status Timeline::seek(World& world, std::size_t moment) {
    if (moment >= size()) return Error{"the timeline has no such moment"};
    if (!visited_) {
        // The present may have been edited since its step, and must be there to come back to.
        if (has_present_) drop_newest();
        keep(world);
    }
    if (moment >= size()) return Error{"the world cannot be saved"};
    const Result<LoadedSave> loaded = world.load(moments_[moment]);
    if (!loaded) return loaded.error();
    visited_ = moment;
    return {};
}

}  // namespace migoi::player
