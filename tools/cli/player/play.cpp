// `migoi play`.
#include "cli/commands.hpp"
#include "cli/player/home_camera.hpp"
#include "cli/player/live_project.hpp"
#include "core/paths.hpp"

namespace migoi::cli {
namespace {

class Play : public Command {
    void declare(Options& options) override {
        request_.declare(options);
        request_.declare_start(options);
        options.value("--record", file_name, record_, "Record the game, for `migoi run --replay`");
    }

    Result<ExitStatus> execute(Console console) override {
        if (const Result<Done> allowed = request_.check_outputs({record_}, {request_.load}); !allowed)
            return allowed.error();
        request_.run.awaits_edits = true;
        LiveProject project(request_, console);
        const std::optional<compiler::Compilation> compilation = Checker(console).compile(request_);
        if (!compilation) return ExitStatus::bad_input;
        if (const Result<Done> runnable = request_.require_main(*compilation); !runnable) return runnable.error();
        // Native code takes over when it has been built, so the window opens at once.
        const Result<driver::ProgramPointer> program = request_.load_program(*compilation, false);
        if (!program) return program.error();
        const Status played = play(project, *program);
        project.faults().finish();
        return played ? Result<ExitStatus>(status_after(project.faults())) : played.error();
    }

    Status play(LiveProject& project, const driver::ProgramPointer& program) {
        if (Status started = project.start(program); !started) return started;
        if (Status recording = record_ ? project.run().record_to(*record_) : Status(); !recording) return recording;
        Stage& stage = project.stage();
        player::Painter painter(stage.externs(), request_.folders(), stage.map(),
                                home_camera(request_, program, project.world()));
        const Status shown =
            player::run_workshop(text_of(request_.path) + " - Migoi", project, stage.externs(), painter);
        return shown && record_ ? project.world().stop_recording() : shown;
    }

    WorldRequest request_;
    std::optional<fs::path> record_;
};

}  // namespace

std::unique_ptr<Command> play_command() { return std::make_unique<Play>(); }

}  // namespace migoi::cli
