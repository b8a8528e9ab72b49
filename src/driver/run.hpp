// A program's `main`, or a pattern, run without a game around it.
#pragma once
#include "core/result.hpp"
#include "runtime/live/migrate.hpp"
#include "runtime/live/save.hpp"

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
};

using runtime::live::MigrationReport;

class Run {
public:
    /// Initialises the variables and starts `main`, which the program must have. `options` override `host`.
    Run(const std::shared_ptr<const runtime::Program>& program, const RunOptions& options, runtime::Host host);

    /// Goes on from a save, from which `options.frames` then counts.
    static Result<Run> from_save(const runtime::live::Save& save,
                                 const std::shared_ptr<const runtime::Program>& program, const RunOptions& options,
                                 runtime::Host host, MigrationReport& report);

    [[nodiscard]] bool is_over() const;

    /// Fails, without a step, if the run can never be over.
    Result<Done> step();

    /// Steps until it is over.
    Result<Done> finish(const std::function<void()>& after_step);

    /// From now on the world changes to the other of the two programs every so many steps. They are of the same
    /// scripts.
    void swap_every(std::int32_t steps, std::shared_ptr<const runtime::Program> other);

    [[nodiscard]] Result<std::string> save() const;

    /// Each puts another world in the place of `world()`, or fails and changes nothing.
    Result<MigrationReport> load(const runtime::live::Save& save,
                                 const std::shared_ptr<const runtime::Program>& program);
    Result<MigrationReport> reload(const std::shared_ptr<const runtime::Program>& program);

    [[nodiscard]] const runtime::World& world() const { return *world_; }
    [[nodiscard]] runtime::World& world() { return *world_; }
    [[nodiscard]] Entity first_entity() const { return first_entity_; }

private:
    explicit Run(const RunOptions& options) : awaits_edits_(options.awaits_edits) {}

    Result<MigrationReport> load(const runtime::live::Save& save, std::unique_ptr<runtime::World> fresh);
    void end_after(std::optional<std::int32_t> frames);
    [[nodiscard]] runtime::StrandId main() const;

    std::unique_ptr<runtime::World> world_;
    std::optional<std::int64_t> last_frame_;  ///< The run is over when this one is next.
    std::shared_ptr<const runtime::Program> idle_program_;
    std::int32_t steps_between_swaps_ = 0;
    std::int32_t steps_since_swap_ = 0;
    bool awaits_edits_;
    bool lost_main_ = false;
    Entity first_entity_;
    detail::Fiber main_fiber_{};
};

/// The state hash as the user sees it.
std::string hash_text(const runtime::World& world);

}  // namespace migoi::driver
