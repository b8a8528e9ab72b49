// `migoi dap`.
#include <iostream>

#include "cli/commands.hpp"
#include "debugger/serve.hpp"

namespace migoi::cli {
namespace {

class Dap : public Command {
    void declare(Options& /*options*/) override {}

    Result<ExitStatus> execute(Console console) override {
        // Another thread reads, and must not flush what this one writes.
        std::cin.tie(nullptr);
        const auto launch = [](std::vector<std::string> arguments, std::ostream& out, std::ostream& errors,
                               driver::Supervisor& supervisor) {
            return static_cast<int>(cli::execute(std::move(arguments), {out, errors, &supervisor}));
        };
        debugger::serve(std::cin, console.out, launch);
        return ExitStatus::done;
    }
};

}  // namespace

std::unique_ptr<Command> dap_command() { return std::make_unique<Dap>(); }

}  // namespace migoi::cli
