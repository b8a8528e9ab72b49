#include <migoi/debugger.hpp>
#include <migoi/profiler.hpp>
#include <migoi/watcher.hpp>

#include "game.hpp"

namespace release_1 {
namespace {

void use_profile(const migoi::Profile& profile) {
    using Kind = migoi::Zone::Kind;
    PROMISED(
        are_distinct({Kind::model, Kind::state, Kind::task, Kind::handler, Kind::function, Kind::game, Kind::runtime}));
    const migoi::FrameWindow& whole = profile.whole;
    PROMISED(whole.first_frame == 0 && whole.frames == 12 && whole.worst > 0 && whole.worst_frame >= 0);
    PROMISED(whole.total() == whole.in_scripts + whole.in_game + whole.in_runtime);
    PROMISED(!whole.culprit.empty() && !whole.hot_spot.empty() && profile.notes.empty());

    const auto is_idle = [](const migoi::ZoneCost& cost) { return cost.zone.name == "Guard.Idle"; };
    const auto idle = std::ranges::find_if(profile.zones, is_idle);
    PROMISED(idle != profile.zones.end() && idle->calls == 1 && idle->resumes > 0 && idle->in_game == 0);
    PROMISED(idle->own > 0 && idle->own <= idle->total && idle->worst <= idle->total && idle->worst_frame >= 0);
    PROMISED(idle->zone.kind == Kind::state && idle->zone.file.ends_with("keep.migoi") && idle->zone.line == 39);
}

void use_profiler(migoi::World& world) {
    std::int64_t now = 0;
    int begun = 0;
    int ended = 0;
    const migoi::ProfilerOptions options{.frames_per_window = 4,
                                         .focus = "",
                                         .trace_zones = 1000,
                                         .clock = [&] { return now += 1000; },
                                         .on_begin = [&](const migoi::Zone& /*zone*/) { ++begun; },
                                         .on_end = [&](const migoi::Zone& /*zone*/) { ++ended; }};
    migoi::Profiler profiler = must(migoi::Profiler::start(world, options));
    run(world, 12);
    profiler.stop();
    use_profile(profiler.profile());
    PROMISED(begun > 0 && begun == ended && profiler.windows().size() == 3 && profiler.last_window().whole.frames == 4);
    PROMISED(!profiler.table().empty() && !profiler.table(3).empty() && !profiler.folded_stacks().empty());
    PROMISED(profiler.trace().find("traceEvents") != std::string::npos);
    profiler = must(migoi::Profiler::start(world));
}

void use_debugger(migoi::World& world) {
    const migoi::DebugOptions options{.port = 0, .roots = {"shared"}, .waits = false};
    migoi::Debugger debugger = must(migoi::Debugger::listen(world, "scripts", options));
    migoi::Debugger moved(std::move(debugger));
    debugger = std::move(moved);
    PROMISED(debugger.port() != 0 && debugger.update() && world.step());
}

// The default port may be taken, so this is only compiled.
template <class Debugger>
concept ListensByDefault = requires(migoi::World& world) {
    Debugger::listen(world, "scripts");
};
static_assert(ListensByDefault<migoi::Debugger>);

void use_watcher(const std::string& path) {
    write_file(path, "int lives = 1;");
    migoi::World world(must(migoi::compile(path)));
    PROMISED(!migoi::Watcher(path).update(world).reloaded);

    const migoi::WatchOptions options{.config = migoi::Config::release, .roots = {"shared"}, .builds_native = false};
    migoi::Watcher watcher(path, options);
    write_file(path, "int lives = 30;");
    PROMISED(!watcher.update(world).error);
    const migoi::WatchResult result = watcher.update(world);
    PROMISED(result.reloaded && !result.swapped_to_native && !result.error && must(world.get<int>("lives")) == 30);
}

}  // namespace

void use_tools(const migoi::Program& program, const std::string& built) {
    migoi::World world(program);
    PROMISED(world.spawn("Guard"));
    use_profiler(world);
    use_debugger(world);
    use_watcher(built + "/watched.migoi");
}

}  // namespace release_1
