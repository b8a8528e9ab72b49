// Where a world's time goes. docs/profiler.md walks through it. All times are in nanoseconds.
#pragma once
#include <migoi/world.hpp>

namespace migoi {
namespace profiling {
class WorldProbe;
}

/// Something that takes time. Owns its text.
struct Zone {
    enum class Kind : std::uint8_t {
        model,  ///< Only in a `Profile`: the sum of a model's code, with what it calls outside other models.
        state,
        task,
        handler,
        function,
        game,     ///< An extern, the systems, or the game's handlers of an event.
        runtime,  ///< A phase of the step, such as `(motion)`.
    };

    Kind kind = Kind::function;
    std::string name;  ///< As in a fault's stack, such as `Guard.Chase`.
    std::string file;  ///< Empty if no script declares it.
    std::uint32_t line = 0;
};

/// Owns what it holds.
struct ZoneCost {
    Zone zone;
    std::uint64_t calls = 0;    ///< For a state, how often it was entered.
    std::uint64_t resumes = 0;  ///< How often it went on after a wait of its own.
    std::int64_t total = 0;     ///< With all that it calls. For a phase of the runtime, without.
    std::int64_t own = 0;       ///< Outside other zones.
    std::int64_t in_game = 0;   ///< The part of `total` that was the game's code.
    std::int64_t worst = 0;     ///< Its highest total in one frame.
    std::int32_t worst_frame = 0;
};

/// Some frames in a row. A frame is a step, with the game's calls since the step before. Owns its text.
struct FrameWindow {
    std::int32_t first_frame = 0;
    std::int64_t frames = 0;
    std::int64_t in_scripts = 0;
    std::int64_t in_game = 0;
    std::int64_t in_runtime = 0;
    std::int64_t worst = 0;  ///< The time of the longest frame.
    std::int32_t worst_frame = 0;
    std::string culprit;   ///< The state that took the most of that frame, or else the outermost routine or the phase.
    std::string hot_spot;  ///< The zone with the most time of its own in that frame.

    [[nodiscard]] std::int64_t total() const { return in_scripts + in_game + in_runtime; }
};

/// Owns what it holds.
struct Profile {
    FrameWindow whole;
    std::vector<ZoneCost> zones;     ///< The highest total first.
    std::vector<std::string> notes;  ///< What the profiler could not see or keep, worded for the user.
};

/// The profiler copies these. Its functions may only read the world, and what they throw is dropped.
struct ProfilerOptions {
    std::int32_t frames_per_window = 60;
    std::string focus{};  ///< A state, as `Guard.Chase` or `Chase`. Nothing outside it and its handlers is then seen.
    std::size_t trace_zones = 100'000;      ///< The trace keeps the latest frames that fit, and the worst.
    std::function<std::int64_t()> clock{};  ///< By default, `std::chrono::steady_clock`.

    // For an engine's own profiler. They pair and nest, also across faults, and no zone is open during a wait. A `Zone`
    // keeps its address and its text for as long as the profiler lives.
    std::function<void(const Zone&)> on_begin{};
    std::function<void(const Zone&)> on_end{};
};

/// Times a world through swaps, reloads, loads and restores, and changes none of its results. Use it on the thread that
/// is using the world. Either may outlive the other. One that has been moved from may only be assigned or destroyed.
class Profiler {
public:
    /// A world has one at a time. Refused from inside a callback or a query.
    static Result<Profiler> start(World& world, ProfilerOptions options = {});
    Profiler(Profiler&& other) noexcept = default;
    Profiler& operator=(Profiler&& other) noexcept;
    ~Profiler() { stop(); }

    /// It keeps its figures. From inside a callback, it sees the open zones out and begins no more.
    void stop();

    /// Since the start.
    [[nodiscard]] Profile profile() const;
    /// Of the latest window that is complete.
    [[nodiscard]] Profile last_window() const;
    /// The latest 4096, oldest first. The last may be incomplete.
    [[nodiscard]] std::vector<FrameWindow> windows() const;

    /// For people: the costliest `rows` of each kind of zone, of the call stacks and of the windows.
    [[nodiscard]] std::string table(std::size_t rows = 12) const;
    /// JSON in the Trace Event format, which Perfetto opens.
    [[nodiscard]] std::string trace() const;
    /// For flame graphs: a line for each call stack, with the time spent at its top.
    [[nodiscard]] std::string folded_stacks() const;

private:
    explicit Profiler(std::shared_ptr<profiling::WorldProbe> probe) : probe_(std::move(probe)) {}

    std::shared_ptr<profiling::WorldProbe> probe_;
};

}  // namespace migoi
