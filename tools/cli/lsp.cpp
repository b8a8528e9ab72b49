// `migoi lsp`.
#include <iostream>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "lsp/serve.hpp"

namespace migoi::cli {
namespace {

class Lsp : public Command {
    void declare(Options& options) override {
        options.flag("--stdio", names_transport_, "Changes nothing; some editors pass it");
    }

    Result<ExitStatus> execute(Console console) override {
        // Another thread reads, and must not flush what this one writes.
        std::cin.tie(nullptr);
        return lsp::serve(std::cin, console.out) ? ExitStatus::done : ExitStatus::bad_input;
    }

    bool names_transport_ = false;
};

}  // namespace

std::unique_ptr<Command> lsp_command() { return std::make_unique<Lsp>(); }

}  // namespace migoi::cli
