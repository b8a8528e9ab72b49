// A program's `main`, or a pattern, run without a game around it.
#pragma once
#include <filesystem>

#include <migoi/world.hpp>

#include "core/result.hpp"
#include "runtime/live/migrate.hpp"
#include "runtime/live/save.hpp"

namespace migoi::embed {
class Replayer;
}

namespace migoi::driver {

inline constexpr std::int32_t pattern_frames = 600;
inline constexpr Vec3 pattern_target{30, 200, 0};

struct RunOptions {
    std::optional<std::int32_t> frames;  ///< Otherwise until `main` ends, or for a pattern `pattern_frames`.
    std::uint64_t seed = 0;
    std::optional<double> rank;
    std::optional<double> fixed_rand;
    std::optional<Vec3> target;  ///< `aim_point`. Otherwise zero, or for a pattern `pattern_target`.
    float speed = 0;             ///< Of the first entity, downwards.
    /// So a world that has stalled, or whose `main` an edit has dropped, goes on. So does a pattern.
    bool awaits_edits = false;
    std::optional<std::uint32_t> main;  ///< A task without parameters that takes the place of the scripts' `main`.
};

/// What stands in for the game. Any part may be left out. A replay uses only the first three.
struct Host {
    std::function<void(std::string_view line)> print;
    std::function<void(const FaultReport&)> on_fault;
    Limits limits;
    std::shared_ptr<const Bindings> bindings;  ///< An extern that they lack faults when called.
    std::function<Status(World&)> populate;    ///< Before `main` starts, and not after a load.
    std::function<void(World&)> before_step;
    std::function<bool(World&)> after_step;  ///< False ends the run.
    /// For a debugger, around the two above. Gives how many steps it has taken back.
    std::function<std::int32_t(bool is_after_step)> supervise;
};

/// Joins scripts to a tool's bindings, which need not be all that the scripts declare.
Result<Program> link_partly(const std::shared_ptr<const runtime::Program>& program, const Bindings& bindings);

using runtime::live::MigrationReport;

class Run {
public:
    using ProgramPointer = std::shared_ptr<const runtime::Program>;

    /// It has run no script code. Call `begin` next.
    static Result<Run> blank(const ProgramPointer& program, const RunOptions& options, Host host);
    /// Initialises the variables, lets the host populate the world, and starts `main` if there is one.
    Status begin();
    /// Both of those, and `on_blank` in between.
    static Result<Run> start(const ProgramPointer& program, const RunOptions& options, Host host,
                             const std::function<void(World&)>& on_blank = {});

    /// Goes on from a save, from which `options.frames` then counts.
    static Result<Run> from_save(const runtime::live::Save& save, const ProgramPointer& program,
                                 const RunOptions& options, Host host, MigrationReport& report);
    /// Follows a recording to its end, or for `options.frames`.
    static Result<Run> from_recording(std::string_view recording, const ProgramPointer& program,
                                      const RunOptions& options, Host host);

    [[nodiscard]] bool is_over() const;
    /// Whether it follows a recording, and has done something else than that holds.
    [[nodiscard]] bool has_diverged() const;
    /// The fiber of `main`, or 0 once that has ended.
    [[nodiscard]] runtime::StrandId main() const;

    /// Fails, without a step, if the run can never be over. A replay fails when it diverges.
    Result<Done> step();

    /// Steps until it is over.
    Result<Done> finish(const std::function<void()>& after_step);

    /// From now on the world changes to the other of the two programs every so many steps. They are of the same
    /// scripts.
    void swap_every(std::int32_t steps, ProgramPointer other);
    Status swap(const ProgramPointer& program);

    [[nodiscard]] Result<std::string> save() const;
    Status record_to(const std::filesystem::path& path);

    /// Each puts another world in the place of `world()`, or fails and changes nothing.
    Result<MigrationReport> load(const runtime::live::Save& save, const ProgramPointer& program);
    Result<MigrationReport> reload(const ProgramPointer& program);

    [[nodiscard]] World& game() const { return *game_; }
    [[nodiscard]] runtime::World& world() const;
    [[nodiscard]] Entity first_entity() const { return first_entity_; }
    /// Null unless it follows a recording.
    [[nodiscard]] const embed::Replayer* replayer() const { return replayer_; }

private:
    Run(std::unique_ptr<World> game, const RunOptions& options, Host host);

    [[nodiscard]] embed::Session& session() const;
    [[nodiscard]] runtime::live::Sections sections() const;
    Status step_own_world();
    void supervise(bool is_after_step);

    std::unique_ptr<World> game_;
    RunOptions options_;
    Host host_;
    embed::Replayer* replayer_ = nullptr;
    std::optional<std::int32_t> steps_left_;
    ProgramPointer idle_program_;
    std::int32_t steps_between_swaps_ = 0;
    std::int32_t steps_since_swap_ = 0;
    bool lost_main_ = false;
    Entity first_entity_{};
    Fiber main_fiber_{};
};

/// The state hash as the user sees it.
std::string hash_text(const runtime::World& world);

}  // namespace migoi::driver
