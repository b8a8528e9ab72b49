#include "driver/run.hpp"

#include <fmt/core.h>

#include <limits>
#include <utility>

#include "driver/stall.hpp"
#include "runtime/fibers.hpp"
#include "runtime/frames.hpp"
#include "runtime/live/records.hpp"
#include "runtime/live/state_hash.hpp"
#include "runtime/replay/recorder.hpp"
#include "runtime/replay/replayer.hpp"
#include "runtime/strands.hpp"

namespace migoi::driver {
namespace {

namespace live = runtime::live;

/// The search for a stall visits every fiber, so it is rare.
constexpr std::int32_t frames_between_stall_checks = 1024;

/// Holds a `MainRecord`.
constexpr const char* run_section = "migoi.run";

struct MainRecord {
    Entity first{};
    std::uint64_t fiber = 0;

    void visit(auto& archive) { archive(first.slot, first.generation, fiber); }
};

Result<MainRecord> main_in(const live::Sections& sections) {
    return live::refusals_as_errors([&] {
        MainRecord record;
        if (const auto own = sections.find(run_section); own != sections.end()) {
            live::ByteReader in(own->second);
            live::RecordReader{in}(record);
        }
        return record;
    });
}

/// Unlike a game's world, it shows nothing that it has no hook for.
WorldOptions world_options(const Host& host, std::uint64_t seed) {
    WorldOptions options{.seed = seed, .limits = host.limits, .print = host.print, .on_fault = host.on_fault};
    if (!options.print) options.print = [](std::string_view /*line*/) {};
    if (!options.on_fault) options.on_fault = [](const FaultReport& /*fault*/) {};
    return options;
}

void set_pattern_variables(runtime::World& world, const RunOptions& options) {
    world.memory.has_fixed_rand = options.fixed_rand.has_value();
    world.memory.fixed_rand = options.fixed_rand.value_or(0);
    if (options.rank) core::as<double>(world.builtin_variable("rank")) = *options.rank;
    core::as<Vec3>(world.builtin_variable("aim_point")) =
        options.target.value_or(world.description.main_is_pattern ? pattern_target : Vec3{});
}

Result<std::shared_ptr<const embed::Linked>> partial_link(const Run::ProgramPointer& program,
                                                          const Bindings& bindings) {
    return embed::link(program, embed::Registry::partial(bindings));
}

Result<std::pair<Entity, Fiber>> start_on_new_entity(World& game, std::uint32_t task) {
    const Result<Entity> entity = game.create();
    if (!entity) return entity.error();
    embed::Session& session = embed::Session::of(game);
    return session.change([&](runtime::Context& level) -> Result<std::pair<Entity, Fiber>> {
        return std::pair(*entity, detail::checked(runtime::start_first_task(level, task, *entity)));
    });
}

}  // namespace

Result<Program> link_partly(const std::shared_ptr<const runtime::Program>& program, const Bindings& bindings) {
    auto linked = partial_link(program, bindings);
    if (!linked) return linked.error();
    return embed::Loader::program_of(std::move(*linked));
}

Run::Run(std::unique_ptr<World> game, const RunOptions& options, Host host)
    : game_(std::move(game)), options_(options), host_(std::move(host)), steps_left_(options.frames) {}

Result<Run> Run::blank(const ProgramPointer& program, const RunOptions& options, Host host) {
    if (!host.bindings) host.bindings = std::make_shared<Bindings>();
    const auto linked = partial_link(program, *host.bindings);
    if (!linked) return linked.error();
    std::unique_ptr<World> game = embed::Session::blank_world(*linked, world_options(host, options.seed));
    Run run(std::move(game), options, std::move(host));
    set_pattern_variables(run.world(), options);
    if (!options.frames && !options.awaits_edits && program->description().main_is_pattern)
        run.steps_left_ = pattern_frames;
    return run;
}

Status Run::begin() {
    session().initialise();
    if (Status populated = host_.populate ? host_.populate(*game_) : Status(); !populated) return populated;
    lost_main_ = !options_.main && world().description.main == core::none;
    // It can only fail by a fault, which has been reported.
    const auto started = options_.main ? start_on_new_entity(*game_, *options_.main) : game_->start_main();
    if (!started) return {};
    std::tie(first_entity_, main_fiber_) = *started;
    if (options_.speed != 0) game_->set(first_entity_, "vel", Vec3{0, options_.speed, 0});
    return {};
}

Result<Run> Run::start(const ProgramPointer& program, const RunOptions& options, Host host,
                       const std::function<void(World&)>& on_blank) {
    Result<Run> run = blank(program, options, std::move(host));
    if (run && on_blank) on_blank(run->game());
    if (const Status begun = run ? run->begin() : Status(); !begun) return begun.error();
    return run;
}

Result<Run> Run::from_save(const live::Save& save, const ProgramPointer& program, const RunOptions& options, Host host,
                           MigrationReport& report) {
    if (!save.sections.contains(run_section) && !options.frames && !options.awaits_edits)
        return Error{"a game wrote the save, so it has no `main` to wait for; say how long to run with --frames"};
    Result<Run> run = blank(program, options, std::move(host));
    Result<MigrationReport> loaded = run ? run->load(save, program) : run.error();
    if (!loaded) return loaded.error();
    report = std::move(*loaded);
    run->lost_main_ = run->main() == 0;
    return run;
}

Result<Run> Run::from_recording(std::string_view recording, const ProgramPointer& program, const RunOptions& options,
                                Host host) {
    Result<embed::Replayer::Opened> opened = embed::Replayer::open(recording, program, world_options(host, 0));
    const Result<MainRecord> record = opened ? main_in(opened->replayer->sections()) : opened.error();
    if (!record) return record.error();
    Run run(std::move(opened->world), options, std::move(host));
    run.replayer_ = opened->replayer;
    run.first_entity_ = record->first;
    run.main_fiber_ = Fiber{record->fiber};
    return run;
}

embed::Session& Run::session() const { return embed::Session::of(*game_); }
runtime::World& Run::world() const { return *session().world; }
runtime::StrandId Run::main() const { return runtime::find_fiber(world().memory, main_fiber_); }

bool Run::is_over() const {
    if (replayer_ != nullptr) return steps_left_ == 0 || replayer_->is_over();
    if (steps_left_) return *steps_left_ <= 0;
    return main() == 0 && !(options_.awaits_edits && (lost_main_ || world().description.main_is_pattern));
}

bool Run::has_diverged() const { return replayer_ != nullptr && replayer_->divergence(); }

void Run::supervise(bool is_after_step) {
    const std::int32_t undone = host_.supervise ? host_.supervise(is_after_step) : 0;
    if (steps_left_) *steps_left_ += undone;
}

Result<Done> Run::step() {
    supervise(false);
    if (const Status stepped = replayer_ != nullptr ? replayer_->step() : step_own_world(); !stepped)
        return stepped.error();
    if (steps_left_ > 0) --*steps_left_;
    supervise(true);
    if (!idle_program_ || ++steps_since_swap_ < steps_between_swaps_) return Done{};
    steps_since_swap_ = 0;
    if (const Status swapped = swap(std::exchange(idle_program_, world().program)); !swapped) return swapped.error();
    return Done{};
}

Status Run::step_own_world() {
    const std::int32_t frame = game_->frame();
    if (frame == std::numeric_limits<std::int32_t>::max())
        return Error{fmt::format("`main` has not ended in {} frames, the most that a world can run", frame)};
    const bool checks = frame % frames_between_stall_checks == frames_between_stall_checks - 1;
    if (checks && !steps_left_ && !options_.awaits_edits && main() != 0 && is_stalled(world())) {
        return Error{fmt::format("`main` can never end: it waits at {}, and nothing is left that could wake it",
                                 waiting_place(world(), main()))};
    }
    if (host_.before_step) host_.before_step(*game_);
    Status stepped = game_->step();
    if (stepped && host_.after_step && !host_.after_step(*game_)) steps_left_ = 0;
    return stepped;
}

void Run::swap_every(std::int32_t steps, ProgramPointer other) {
    steps_between_swaps_ = steps;
    idle_program_ = std::move(other);
}

Status Run::swap(const ProgramPointer& program) { return session().swap(program); }

live::Sections Run::sections() const {
    std::string own;
    live::RecordWriter{own}(MainRecord{first_entity_, static_cast<std::uint64_t>(main_fiber_)});
    return {{run_section, own}};
}

Result<std::string> Run::save() const { return live::save_world(world(), sections()); }

Status Run::record_to(const std::filesystem::path& path) { return embed::record_to(session(), path, 1, sections()); }

Result<MigrationReport> Run::load(const live::Save& save, const ProgramPointer& program) {
    const Result<MainRecord> record = main_in(save.sections);
    if (!record) return record.error();
    const auto is_main = [&](const live::SavedRoot& root) { return root.strand.serial == record->fiber; };
    const auto root = std::ranges::find_if(save.image.state.roots, is_main);
    if (root != save.image.state.roots.end() && root->is_track)
        return Error{"the save is damaged: its `main` is a track"};
    const auto linked =
        program == session().linked->program ? session().linked : embed::link(program, session().linked->registry);
    Result<MigrationReport> report = linked ? session().load(save.image, *linked) : linked.error();
    if (!report) return report;
    first_entity_ = record->first;
    main_fiber_ = Fiber{record->fiber};
    return report;
}

Result<MigrationReport> Run::reload(const ProgramPointer& program) {
    const bool had_main = main() != 0;
    Result<MigrationReport> report = session().reload(program);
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
