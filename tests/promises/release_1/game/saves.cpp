#include <migoi/live.hpp>
#include <migoi/replay.hpp>

#include "game.hpp"

namespace release_1 {
namespace {

void use_saves(migoi::World& world, const std::string& path) {
    const std::uint64_t hash = world.hash();
    const std::string bytes = must(world.save("level 2"));
    PROMISED(world.save() && world.save_to(path) && world.save_to(path, "level 3") && world.step());
    const migoi::LoadedSave loaded = must(world.load(bytes));
    PROMISED(loaded.game_data == "level 2" && world.hash() == hash && loaded.report.notes.empty());
    PROMISED(loaded.report.entities_kept == 1 && loaded.report.tracks_kept == 2 && loaded.report.fibers_kept == 0);
    PROMISED(must(world.load_from(path)).game_data == "level 3");
}

void use_snapshots(migoi::World& world) {
    const std::uint64_t hash = world.hash();
    migoi::Snapshot taken;
    PROMISED(world.snapshot(taken) && world.step() && !world.is_rerun());
    migoi::Snapshot moved(std::move(taken));
    taken = std::move(moved);
    PROMISED(world.restore(taken) && world.is_rerun() && world.hash() == hash);
}

void use_recordings(migoi::World& world, const std::string& path) {
    std::string bytes;
    const auto write = [&](std::string_view piece) { bytes += piece; };
    PROMISED(world.record_to(path) && world.stop_recording() && world.record_to(path, 2) && world.step());
    PROMISED(world.stop_recording() && migoi::Replay::open(read_file(path), world.program(), {.seed = 1}));
    PROMISED(world.record(write, 2) && world.stop_recording());
    bytes.clear();
    PROMISED(world.record(write) && world.step() && world.step() && world.stop_recording());

    migoi::Replay replay = must(migoi::Replay::open(bytes, world.program()));
    while (!replay.is_over()) PROMISED(replay.step());
    PROMISED(!replay.is_cut_short() && !replay.diverged_at().has_value() && replay.world().frame() == world.frame());
}

void use_reload(migoi::World& world) {
    using Kind = migoi::MigrationNote::Kind;
    PROMISED(are_distinct({Kind::updated, Kind::restarted, Kind::dropped}));
    std::string text = read_file("scripts/keep.migoi");
    text.replace(text.find("hp = 100"), 8, "hp = 200");
    const migoi::CompileOptions options{.read = [&](const std::string& /*path*/) { return text; }};
    const migoi::MigrationReport report =
        must(world.reload(must(migoi::compile("keep.migoi", make_bindings(), options))));
    const migoi::MigrationNote& note = report.notes.at(0);
    PROMISED(note.kind == Kind::updated && note.what == "Guard.hp" && !note.why.empty() && note.count == 1);
    PROMISED(!migoi::to_text(report).empty());
}

}  // namespace

void use_saves_and_recordings(const migoi::Program& program, const std::string& built) {
    Level level;
    migoi::World world(program, options_for(level));
    PROMISED(world.spawn("Guard") && world.step());
    use_saves(world, built + "/slot");
    use_snapshots(world);
    use_recordings(world, built + "/recording");
    use_reload(world);
}

}  // namespace release_1
