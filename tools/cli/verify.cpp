// `migoi verify`.
#include "driver/verify.hpp"

#include <ostream>

#include "cli/commands.hpp"
#include "cli/request.hpp"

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
        Result<driver::Verdict> verdict = driver::verify(*interpreted, *native, request_.run, quiet_host(faults));
        faults.finish();
        if (!verdict) return verdict.error();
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
