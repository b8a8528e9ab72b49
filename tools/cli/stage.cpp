#include "cli/stage.hpp"

#include <ostream>

#include "cli/maps.hpp"
#include "core/paths.hpp"
#include "driver/saves.hpp"
#include "driver/supervisor.hpp"
#include "driver/system.hpp"
#include "runtime/embed/session.hpp"
#include "runtime/replay/replayer.hpp"

namespace migoi::cli {
namespace {

bool imports(const runtime::Program& program, std::string_view library) {
    return std::ranges::any_of(program.description().files,
                               [&](const core::FileInfo& file) { return file.path == library; });
}

}  // namespace

Stage::Stage(const WorldRequest& request, driver::FaultLog& faults, Console console)
    : request_(request), faults_(faults), console_(console) {
    host_.on_fault = [&faults](const FaultReport& fault) { faults.add(fault); };
    host_.populate = [this](World& world) { return populate(world); };
    host_.before_step = [this](World& world) {
        const std::int64_t frame = input_frame_.value_or(world.frame());
        input_frame_ = frame + 1;
        externs_.feed(world, input_file_ ? input_file_->at(frame) : live_input_);
    };
    host_.after_step = [this](World& world) { return finish_step(world); };
    if (console.debugger == nullptr) return;
    host_.supervise = [this](bool is_after_step) {
        const std::int32_t undone = console_.debugger->supervise(is_after_step);
        if (input_frame_) *input_frame_ -= undone;
        return undone;
    };
}

Status Stage::prepare(const driver::ProgramPointer& program) {
    host_.bindings = bindings_for(program);
    const Status has_map = read_map();
    return has_map ? read_input() : has_map;
}

std::shared_ptr<const Bindings> Stage::bindings_for(const driver::ProgramPointer& program) {
    const auto with = [&](bool has_player, bool has_tiled) {
        auto bindings = std::make_shared<Bindings>();
        bindings->function("cpu_seconds", driver::cpu_seconds);
        if (has_player) externs_.bind(*bindings);
        if (has_tiled) tiled::bind(*bindings, map());
        return bindings;
    };
    // An edit may add an import. Scripts that have their own use for a library's names go without it.
    if (request_.run.awaits_edits) {
        std::shared_ptr<const Bindings> all = with(true, true);
        if (driver::link_partly(program, *all)) return all;
    }
    return with(imports(*program, "migoi/library/player.migoi"), imports(*program, "migoi/library/tiled.migoi"));
}

Status Stage::read_map() {
    if (!request_.map) return {};
    const Result<tiled::Map> map = cli::read_map(*request_.map, request_.folders());
    if (!map) return map.error();
    map_ = *map;
    return {};
}

Status Stage::read_input() {
    if (!request_.input) return {};
    const Result<std::string> text = driver::read_file(*request_.input);
    Result<player::InputFile> file = text ? player::InputFile::parse(*text, text_of(*request_.input)) : text.error();
    if (!file) return file.error();
    input_file_ = std::move(*file);
    return {};
}

Status Stage::populate(World& world) {
    if (!request_.map) return {};
    const Result<tiled::Spawned> spawned = tiled::spawn(world, map_);
    if (!spawned) return spawned.error();
    for (const std::string& warning : spawned->warnings) {
        if (warnings_shown_.insert(warning).second) warn_about_map(warning, console_);
    }
    return {};
}

Result<driver::Run> Stage::start(const driver::ProgramPointer& program) {
    const auto show_debugger = [&](World& world) {
        if (console_.debugger != nullptr) console_.debugger->adopt(world);
    };
    if (!request_.load) return driver::Run::start(program, request_.run, host_, show_debugger);
    const Result<runtime::live::Save> save = driver::read_save(*request_.load);
    if (!save) return save.error();
    MigrationReport changes;
    Result<driver::Run> run = driver::Run::from_save(*save, program, request_.run, host_, changes);
    if (!run) return driver::file_error("load", *request_.load, run.error().message);
    if (!changes.notes.empty())
        console_.errors << "migoi: the scripts have changed since the save: " << to_text(changes);
    show_debugger(run->game());
    return run;
}

Result<driver::Run> Stage::replay(const fs::path& recording, const driver::ProgramPointer& program) {
    const Result<std::string> bytes = driver::read_file(recording);
    if (!bytes) return bytes.error();
    Result<driver::Run> run = driver::Run::from_recording(*bytes, program, request_.run, host_);
    if (!run) return driver::file_error("replay", recording, run.error().message);
    if (run->replayer()->is_cut_short())
        console_.errors << "migoi: the recording was cut short, as by a crash; it ends with the last whole frame\n";
    return run;
}

Status Stage::restart(World& world) {
    const Result<driver::Run> fresh = driver::Run::start(embed::Session::of(world).world->program, request_.run, host_);
    const Result<std::string> beginning = fresh ? fresh->game().save() : fresh.error();
    const Result<LoadedSave> loaded = beginning ? world.load(*beginning) : beginning.error();
    return loaded ? Status() : loaded.error();
}

bool Stage::finish_step(World& world) {
    if (console_.debugger != nullptr && console_.debugger->is_going_back()) {
        externs_.forget_requests();
        outcome_ = player::Requests{};
        return true;
    }
    outcome_ = externs_.finish_step(world);
    if (const Status restarted = outcome_ && outcome_->restart ? restart(world) : Status(); !restarted)
        outcome_ = restarted.error();
    if (!faults_.end_step() && outcome_) outcome_->quit = true;
    return outcome_ && !outcome_->quit;
}

}  // namespace migoi::cli
