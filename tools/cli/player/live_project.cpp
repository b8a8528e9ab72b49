#include "cli/player/live_project.hpp"

#include <cmath>
#include <ostream>
#include <sstream>

#include "core/paths.hpp"
#include "driver/system.hpp"
#include "runtime/embed/session.hpp"

namespace migoi::cli {
namespace {

/// Between two pictures. The log counts them all.
constexpr std::size_t most_new_faults = 1000;

// A pattern has no game around it to remove its bullets. The distances are from the origin.
constexpr std::int32_t frames_between_tidyings = 30;
constexpr float out_of_sight = 450;
constexpr float out_of_play = 1500;

}  // namespace

LiveProject::LiveProject(WorldRequest& request, Console console)
    : request_(request),
      console_(console),
      faults_(console.errors),
      stage_(request, faults_, console),
      is_building_(request.native) {
    stage_.host().print = [this](std::string_view line) { console_.out << line << std::endl; };
    stage_.host().on_fault = [this](const FaultReport& fault) {
        faults_.add(fault);
        if (new_faults_.size() < most_new_faults) new_faults_.push_back(to_text(fault));
    };
    if (console.debugger != nullptr) {
        stage_.host().supervise = [this, supervise = stage_.host().supervise](bool is_after_step) {
            const std::int32_t undone = supervise(is_after_step);
            steps_ -= undone;
            return undone;
        };
    }
    watch_scripts();
}

void LiveProject::watch_scripts() {
    if (edits_ != nullptr)
        retiring_.push_back(std::async(std::launch::async, [old = std::move(edits_)]() mutable { old.reset(); }));
    edits_ = std::make_unique<driver::HotScripts>(request_.path, request_.roots, request_.config, request_.native,
                                                  driver::Tuning{.has_zones = true});
}

Status LiveProject::start(const driver::ProgramPointer& program) {
    if (Status ready = stage_.prepare(program); !ready) return ready;
    map_as_read_ = map_stamps();
    Result<driver::Run> run = stage_.start(program);
    if (!run) return run.error();
    run_.emplace(std::move(*run));
    return {};
}

Result<player::Requests> LiveProject::step(const player::Input& input) {
    if (request_.run.frames && steps_++ >= *request_.run.frames) return player::Requests{.quit = true};
    stage_.set_input(input);
    const Result<Done> stepped = run_->step();
    if (!stepped) return stepped.error();
    const bool is_pattern = run_->world().description.main_is_pattern;
    if (const Status tidied = is_pattern ? tidy_pattern() : Status(); !tidied) return tidied.error();
    return stage_.outcome();
}

Status LiveProject::tidy_pattern() {
    if (world().frame() % frames_between_tidyings != 0) return {};
    bool is_over = world().fibers(run_->first_entity()).empty();
    for (const Body& body : world().bodies()) {
        if (body.entity == run_->first_entity()) continue;
        const float distance = std::hypot(body.pos.x, body.pos.y);
        if (distance > out_of_play) world().destroy(body.entity);
        is_over = is_over && distance > out_of_sight;
    }
    return is_over ? restart() : Status();
}

Status LiveProject::restart() { return stage_.restart(world()); }

Status LiveProject::set_rank(float rank) {
    request_.run.rank = rank;
    return world().set("rank", rank);
}

Status LiveProject::paint(player::Painter& painter, int scale) {
    // Drawing leaves the world as it was, so a recording has no use for it.
    const runtime::Scoped<embed::Tape*> unrecorded(embed::Session::of(world()).tape, nullptr);
    return painter.paint(world(), scale);
}

Status LiveProject::change_back_end() {
    std::ostringstream unheard;
    const std::optional<compiler::Compilation> compilation = Checker({unheard, unheard}).compile(request_);
    if (!compilation) return Error{"the scripts have errors, so the back end stays as it is"};
    const Result<driver::ProgramPointer> program = request_.load_program(*compilation, false);
    if (!program) return program.error();
    // A swap keeps more as it is, but an edit may not have been taken up yet.
    if (!run_->swap(*program)) {
        if (const Result<MigrationReport> reloaded = run_->reload(*program); !reloaded) return reloaded.error();
    }
    is_building_ = request_.native = !request_.native;
    script_errors_.clear();
    watch_scripts();
    return {};
}

void LiveProject::tell(player::News& news, const std::string& notice) const {
    console_.errors << "migoi: " << notice << '\n';
    news.notices.push_back(notice);
}

player::News LiveProject::take_up_edits() {
    // A player that is paused takes no steps, and its debugger still needs answers.
    if (stage_.host().supervise) stage_.host().supervise(false);
    player::News news;
    take_up_scripts(news);
    take_up_map(news);
    news.errors = script_errors_ + map_errors_;
    return news;
}

void LiveProject::take_up_scripts(player::News& news) {
    const WatchResult result = edits_->update(
        {run_->world().program, [&](const driver::ProgramPointer& program) { return run_->reload(program); },
         [&](const driver::ProgramPointer& program) { return run_->swap(program); }});
    if (result.reloaded) {
        std::string report = to_text(*result.reloaded);
        report.pop_back();
        tell(news, "reloaded: " + report);
        script_errors_.clear();
        is_building_ = request_.native;
        news.has_reloaded = true;
    }
    if (result.swapped_to_native) tell(news, "swapped native code in");
    if (result.swapped_to_native || result.error) is_building_ = false;
    if (!result.error) return;
    script_errors_ = "The game goes on as it was: " + result.error->message + "\n";
    console_.errors << "migoi: not reloaded, and the game goes on as it was: " << result.error->message << '\n';
}

std::vector<driver::FileStamp> LiveProject::map_stamps() const {
    std::vector<driver::FileStamp> stamps;
    if (stage_.map() == nullptr) return stamps;
    for (const std::string& file : stage_.map()->files()) stamps.push_back(driver::stamp_of(path_of(file)));
    return stamps;
}

void LiveProject::take_up_map(player::News& news) {
    // As with scripts, the files must have stayed the same since the last look, in case they were half written.
    const std::vector<driver::FileStamp> before = std::exchange(map_as_last_seen_, map_stamps());
    if (map_as_last_seen_ != before || map_as_last_seen_ == map_as_read_) return;
    const Status read = stage_.read_map();
    map_as_read_ = map_stamps();
    map_errors_ = read ? "" : "The map stays as it was:\nerror: " + read.error().message + "\n";
    if (read) tell(news, "reloaded the map's tiles; a restart spawns its objects anew");
    if (!read) console_.errors << "migoi: the map stays as it was: " << read.error().message << '\n';
}

}  // namespace migoi::cli
