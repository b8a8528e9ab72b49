#include "driver/run.hpp"

#include <fmt/core.h>

#include <limits>
#include <tuple>
#include <utility>

#include <migoi/detail/entities.hpp>

#include "driver/stall.hpp"
#include "runtime/bodies.hpp"
#include "runtime/live/records.hpp"
#include "runtime/state_hash.hpp"
#include "runtime/strands.hpp"
#include "runtime/swap.hpp"

namespace migoi::driver {
namespace {

namespace live = runtime::live;

/// The search for a stall visits every fiber, so it is rare.
constexpr std::int32_t frames_between_stall_checks = 1024;

runtime::Host configured(runtime::Host host, const RunOptions& options, bool is_pattern) {
    host.seed = options.seed;
    host.rank = options.rank.value_or(host.rank);
    host.fixed_rand = options.fixed_rand;
    host.aim_point = options.target.value_or(is_pattern ? pattern_target : Vec3{});
    return host;
}

/// Holds the first entity and the fiber of `main`.
constexpr const char* run_section = "migoi.run";

}  // namespace

Run::Run(const std::shared_ptr<const runtime::Program>& program, const RunOptions& options, runtime::Host host)
    : Run(options) {
    const bool is_pattern = program->description().main_is_pattern;
    world_ = std::make_unique<runtime::World>(program, configured(std::move(host), options, is_pattern));
    end_after(options.frames);
    world_->initialise();
    std::tie(first_entity_, main_fiber_) = world_->start_main();
    if (options.speed != 0 && !first_entity_.is_null()) {
        const std::uint32_t row = runtime::add_body(world_->ground(), first_entity_.slot);
        world_->memory.bodies.vel[row] = {0, options.speed, 0};
    }
}

Result<Run> Run::from_save(const live::Save& save, const std::shared_ptr<const runtime::Program>& program,
                           const RunOptions& options, runtime::Host host, MigrationReport& report) {
    if (!save.sections.contains(run_section) && !options.frames && !options.awaits_edits)
        return Error{"a game wrote the save, so it has no `main` to wait for; say how long to run with --frames"};
    Run run(options);
    Result<MigrationReport> loaded = run.load(save, std::make_unique<runtime::World>(program, std::move(host)));
    if (!loaded) return loaded.error();
    report = std::move(*loaded);
    run.lost_main_ = run.main() == 0;
    run.end_after(options.frames);
    return run;
}

void Run::end_after(std::optional<std::int32_t> frames) {
    if (!frames && world_->description.main_is_pattern && !awaits_edits_) frames = pattern_frames;
    if (frames) last_frame_ = std::int64_t{world_->memory.frame} + *frames;
}

runtime::StrandId Run::main() const { return runtime::find_fiber(world_->memory, main_fiber_); }

bool Run::is_over() const {
    if (last_frame_) return world_->memory.frame >= *last_frame_;
    return main() == 0 && !(awaits_edits_ && (lost_main_ || world_->description.main_is_pattern));
}

Result<Done> Run::step() {
    const std::int32_t frame = world_->memory.frame;
    if (frame == std::numeric_limits<std::int32_t>::max())
        return Error{fmt::format("`main` has not ended in {} frames, the most that a world can run", frame)};
    const bool checks = frame % frames_between_stall_checks == frames_between_stall_checks - 1;
    if (checks && !last_frame_ && !awaits_edits_ && main() != 0 && is_stalled(*world_)) {
        return Error{fmt::format("`main` can never end: it waits at {}, and nothing is left that could wake it",
                                 waiting_place(*world_, main()))};
    }
    world_->step();
    if (!idle_program_ || ++steps_since_swap_ < steps_between_swaps_) return Done{};
    steps_since_swap_ = 0;
    return runtime::swap_code(*world_, std::exchange(idle_program_, world_->program));
}

void Run::swap_every(std::int32_t steps, std::shared_ptr<const runtime::Program> other) {
    steps_between_swaps_ = steps;
    idle_program_ = std::move(other);
}

Result<std::string> Run::save() const {
    std::string own;
    live::RecordWriter{own}(first_entity_.slot, first_entity_.generation, static_cast<std::uint64_t>(main_fiber_));
    return live::save_world(*world_, {{run_section, own}});
}

Result<MigrationReport> Run::load(const live::Save& save, const std::shared_ptr<const runtime::Program>& program) {
    return load(save, std::make_unique<runtime::World>(program, world_->host));
}

Result<MigrationReport> Run::load(const live::Save& save, std::unique_ptr<runtime::World> fresh) {
    Entity first;
    std::uint64_t main_serial = 0;
    const Result<Done> has_read = live::refusals_as_errors([&] {
        if (const auto own = save.sections.find(run_section); own != save.sections.end()) {
            live::ByteReader in(own->second);
            live::RecordReader{in}(first.slot, first.generation, main_serial);
        }
        const auto is_main = [&](const live::SavedRoot& root) { return root.strand.serial == main_serial; };
        const auto root = std::ranges::find_if(save.image.state.roots, is_main);
        live::require(root == save.image.state.roots.end() || !root->is_track, "its `main` is a track");
        return Done{};
    });
    if (!has_read) return has_read.error();
    Result<MigrationReport> report = live::migrate(save.image, *fresh);
    if (!report) return report;
    world_ = std::move(fresh);
    first_entity_ = first;
    main_fiber_ = detail::Fiber{main_serial};
    return report;
}

Result<MigrationReport> Run::reload(const std::shared_ptr<const runtime::Program>& program) {
    auto fresh = std::make_unique<runtime::World>(program, world_->host);
    Result<MigrationReport> report = live::reload(*world_, *fresh);
    if (!report) return report;
    const bool had_main = main() != 0;
    world_ = std::move(fresh);
    lost_main_ = lost_main_ || (had_main && main() == 0);
    return report;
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
