// One of the tool's commands. Each has a file of its own, and a line in `commands.cpp`.
#pragma once
#include <iosfwd>
#include <memory>

#include "core/result.hpp"

namespace migoi::driver {
class Supervisor;
}

namespace migoi::cli {

class Options;

enum class ExitStatus : std::uint8_t { done, bad_input, bad_usage, faulted, differ };

struct Console {
    std::ostream& out;
    std::ostream& errors;
    driver::Supervisor* debugger = nullptr;  ///< If `migoi dap` runs the command.
};

class Command {
public:
    Command() = default;
    Command(const Command&) = delete;
    Command& operator=(const Command&) = delete;
    virtual ~Command() = default;

    /// Says where the values of its options go.
    virtual void declare(Options& options) = 0;
    /// An error is shown, and means bad input.
    virtual Result<ExitStatus> execute(Console console) = 0;
};

struct CommandEntry {
    const char* name;
    const char* help;
    std::unique_ptr<Command> command;
};

/// Shows the error, and gives the status for bad input.
ExitStatus report(const Error& error, Console console);

inline Result<ExitStatus> done_unless(const Result<Done>& failure) {
    if (!failure) return failure.error();
    return ExitStatus::done;
}

}  // namespace migoi::cli
