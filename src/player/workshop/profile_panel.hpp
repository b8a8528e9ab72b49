// The panel that shows where the time went in the last second.
#pragma once
#include <migoi/profiler.hpp>

namespace migoi::player {

class ProfilePanel {
public:
    void toggle() { is_open_ = !is_open_; }

    /// The world is profiled only while it runs under the open panel. Otherwise the figures stay as they were.
    Status update(World& world, bool is_watched);
    void show();

private:
    void show_summary();
    void show_zones(const char* title, std::initializer_list<Zone::Kind> kinds);
    void show_zone(const ZoneCost& cost);

    std::optional<Profiler> profiler_;
    Profile shown_;
    Zone focus_;  ///< Without a name, all is timed.
    std::optional<Zone> next_focus_;
    bool is_open_ = false;
};

}  // namespace migoi::player
