// A program's `main`, or a pattern, run without a game around it.
#pragma once
#include "core/result.hpp"
#include "runtime/world.hpp"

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
};

class Run {
public:
    /// Initialises the variables and starts `main`, which the program must have. `options` override `host`.
    Run(const std::shared_ptr<const runtime::Program>& program, const RunOptions& options, runtime::Host host);

    [[nodiscard]] bool is_over() const;

    /// Fails, without a step, if the run can never be over.
    Result<Done> step();

    /// Steps until it is over.
    Result<Done> finish(const std::function<void()>& after_step);

    [[nodiscard]] const runtime::World& world() const { return world_; }
    [[nodiscard]] Entity first_entity() const { return first_entity_; }

private:
    [[nodiscard]] bool main_is_running() const;

    runtime::World world_;
    std::optional<std::int32_t> frames_;
    Entity first_entity_;
    runtime::StrandId main_ = 0;
    detail::Fiber main_fiber_{};
};

/// The state hash as the user sees it.
std::string hash_text(const runtime::World& world);

}  // namespace migoi::driver
