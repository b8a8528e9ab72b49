#include "driver/run.hpp"

#include <fmt/core.h>

#include <limits>
#include <tuple>

#include <migoi/detail/entities.hpp>

#include "driver/stall.hpp"
#include "runtime/bodies.hpp"
#include "runtime/state_hash.hpp"
#include "runtime/strands.hpp"

namespace migoi::driver {
namespace {

/// The search for a stall visits every fiber, so it is rare.
constexpr std::int32_t frames_between_stall_checks = 1024;

runtime::Host configured(runtime::Host host, const RunOptions& options, bool is_pattern) {
    host.seed = options.seed;
    host.rank = options.rank.value_or(host.rank);
    host.fixed_rand = options.fixed_rand;
    host.aim_point = options.target.value_or(is_pattern ? pattern_target : Vec3{});
    return host;
}

}  // namespace

Run::Run(const std::shared_ptr<const runtime::Program>& program, const RunOptions& options, runtime::Host host)
    : world_(program, configured(std::move(host), options, program->description().main_is_pattern)),
      frames_(options.frames) {
    if (!frames_ && world_.description.main_is_pattern) frames_ = pattern_frames;
    world_.initialise();
    std::tie(first_entity_, main_fiber_) = world_.start_main();
    main_ = runtime::find_fiber(world_.memory, main_fiber_);
    if (options.speed != 0 && !first_entity_.is_null()) {
        const std::uint32_t row = runtime::add_body(world_.ground(), first_entity_.slot);
        world_.memory.bodies.vel[row] = {0, options.speed, 0};
    }
}

bool Run::main_is_running() const { return main_ != 0 && runtime::find_fiber(world_.memory, main_fiber_) != 0; }

bool Run::is_over() const { return frames_ ? world_.memory.frame >= *frames_ : !main_is_running(); }

Result<Done> Run::step() {
    const std::int32_t frame = world_.memory.frame;
    if (frame == std::numeric_limits<std::int32_t>::max())
        return Error{fmt::format("`main` has not ended in {} frames, the most that a world can run", frame)};
    if (!frames_ && frame % frames_between_stall_checks == frames_between_stall_checks - 1 && is_stalled(world_)) {
        return Error{fmt::format("`main` can never end: it waits at {}, and nothing is left that could wake it",
                                 waiting_place(world_, main_))};
    }
    world_.step();
    return Done{};
}

Result<Done> Run::finish(const std::function<void()>& after_step) {
    while (!is_over()) {
        if (Result<Done> stepped = step(); !stepped) return stepped;
        after_step();
    }
    return Done{};
}

std::string hash_text(const runtime::World& world) { return fmt::format("{:016x}", runtime::state_hash(world)); }

}  // namespace migoi::driver
