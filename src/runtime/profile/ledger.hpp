// Books the time between one event and the next to the zones that are open, and sums it up by frames and windows.
#pragma once
#include <migoi/profiler.hpp>

#include "runtime/profile/call_tree.hpp"
#include "runtime/profile/span_log.hpp"

namespace migoi::profiling {

/// How a zone came to be open.
enum class Way : std::uint8_t {
    phase,
    around,  ///< It is suspended, and what is about to begin runs on its behalf.
    entered,
    resumed,
    called,  ///< By code of the same back end.
    inlined,
};

class Ledger {
public:
    static constexpr std::size_t most_windows = 4096;

    explicit Ledger(ProfilerOptions options) : options_(std::move(options)), log_(options_.trace_zones) {}

    /// Gives the number of the zone with this key, which is new or has moved in its file. `model` may be `none`.
    std::uint32_t zone_for(const std::string& key, Zone zone, std::uint32_t model = none);
    void focus_on(std::uint32_t zone) { focus_ = zone; }
    /// From now on no zone begins.
    void close() { is_closed_ = true; }
    [[nodiscard]] bool is_closed() const { return is_closed_; }

    /// `zone` is `none` for what stacks leave out, which must be ended all the same.
    void begin(std::uint32_t zone, Way way);
    [[nodiscard]] std::size_t depth() const { return stack_.size(); }
    void end_down_to(std::size_t depth);
    /// Ends the innermost zone if it began in that way.
    void end_if(Way way) {
        if (stack_.back().way == way) end_down_to(stack_.size() - 1);
    }
    /// Ends the innermost phase, with all that is inside it.
    void end_phase();

    // No zone is open at either.
    void begin_step(std::int32_t frame);
    void end_frame();

    [[nodiscard]] Profile whole_run() const;
    [[nodiscard]] Profile last_window() const;
    [[nodiscard]] std::vector<FrameWindow> windows() const;
    [[nodiscard]] const Zone& zone(std::uint32_t number) const { return zones_[number]; }
    [[nodiscard]] const Zone* focus() const { return focus_ != none ? &zones_[focus_] : nullptr; }
    [[nodiscard]] const CallTree& tree() const { return tree_; }
    [[nodiscard]] const SpanLog& log() const { return log_; }

private:
    struct Account {
        Zone::Kind kind;
        std::uint32_t model;
        std::uint32_t open = 0;  ///< In recursion, only the outermost adds to the total.
        bool is_touched = false;
        std::int64_t blame = 0;  ///< In this frame.
        // These leave their `zone` blank.
        ZoneCost frame;
        ZoneCost window;
        ZoneCost last_window;
        ZoneCost run;
    };

    /// One that is not seen takes all but `way` and `is_seen` from the one below it.
    struct Open {
        Way way = Way::phase;
        bool is_seen = false;
        bool is_cut = false;      ///< The tree has no room for its stack, so `node` is that of a caller.
        std::uint32_t depth = 0;  ///< How many zones are open, with this one.
        std::uint32_t zone = none;
        std::uint32_t node = CallTree::root;
        std::uint32_t model = none;
        std::uint32_t culprit = none;
        std::size_t span = SpanLog::unlogged;
        std::int64_t start = 0;
        std::int64_t game_time_at_start = 0;
    };

    void read_clock();
    void book(const Open& top, std::int64_t time);
    void open_zone(Open& entry, std::uint32_t zone);
    void close_zone(const Open& entry);
    Account& touch(std::uint32_t zone);
    [[nodiscard]] std::uint32_t culprit_for(const Open& outer, std::uint32_t zone) const;
    /// Gives whether the frame is the window's worst so far.
    bool add_frame_to(FrameWindow& window) const;
    void end_window();
    [[nodiscard]] Profile profile_of(FrameWindow whole, const std::function<ZoneCost(const Account&)>& cost_of) const;

    ProfilerOptions options_;
    std::deque<Zone> zones_;
    std::vector<Account> accounts_;
    std::unordered_map<std::string, std::uint32_t> numbers_;
    std::uint32_t focus_ = none;
    bool is_closed_ = false;

    std::vector<Open> stack_{Open{}};
    std::int64_t now_ = INT64_MIN;
    std::int64_t game_time_ = 0;
    CallTree tree_;
    SpanLog log_;

    std::vector<std::uint32_t> touched_;  ///< In this frame.
    FrameWindow frame_;
    FrameWindow window_;
    FrameWindow run_;
    std::deque<FrameWindow> windows_;
};

}  // namespace migoi::profiling
