// `migoi verify`.
#include "driver/verify.hpp"

#include <ostream>

#include "cli/commands.hpp"
#include "cli/stage.hpp"

namespace migoi::cli {
namespace {

class Verify : public Command {
    void declare(Options& options) override { request_.declare(options); }

    Result<ExitStatus> execute(Console console) override {
        const std::optional<compiler::Compilation> compilation = Checker(console).compile(request_);
        if (!compilation) return ExitStatus::bad_input;
        if (const Result<Done> runnable = request_.require_main(*compilation); !runnable) return runnable.error();
        Result<driver::ProgramPointer> interpreted = request_.load_program(*compilation, false);
        if (!interpreted) return interpreted.error();
        Result<driver::ProgramPointer> native = request_.load_program(*compilation, true);
        if (!native) return native.error();

        driver::FaultLog faults(console.errors);
        Stage stage(request_, faults, console);
        if (const Status ready = stage.prepare(*interpreted); !ready) return ready.error();
        Result<driver::Verdict> verdict = driver::verify(*interpreted, *native, request_.run, stage.host());
        faults.finish();
        if (!verdict) return verdict.error();
        if (!stage.outcome()) return stage.outcome().error();
        if (verdict->difference) {
            console.errors << *verdict->difference;
            return ExitStatus::differ;
        }
        console.out << fmt::format("the back ends are identical through {} frame{}; hash: {}\n", verdict->frames,
                                   verdict->frames == 1 ? "" : "s", verdict->hash);
        return status_after(faults);
    }

    WorldRequest request_;
};

}  // namespace

std::unique_ptr<Command> verify_command() { return std::make_unique<Verify>(); }

}  // namespace migoi::cli
