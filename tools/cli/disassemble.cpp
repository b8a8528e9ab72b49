// `migoi disassemble`.
#include <ostream>

#include "cli/commands.hpp"
#include "cli/scripts.hpp"

namespace migoi::cli {
namespace {

class Disassemble : public Command {
    void declare(Options& options) override { scripts_.declare(options); }

    Result<ExitStatus> execute(Console console) override {
        const std::optional<compiler::Compilation> compilation = Checker(console).compile(scripts_);
        if (!compilation) return ExitStatus::bad_input;
        console.out << core::disassemble(*compilation->description,
                                         compiler::generate_bytecode(*compilation->program, scripts_.config));
        return ExitStatus::done;
    }

    ScriptOptions scripts_;
};

}  // namespace

std::unique_ptr<Command> disassemble_command() { return std::make_unique<Disassemble>(); }

}  // namespace migoi::cli
