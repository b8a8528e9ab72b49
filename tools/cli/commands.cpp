#include "cli/commands.hpp"

#include <ostream>

#include "cli/options.hpp"

namespace migoi::cli {

ExitStatus report(const Error& error, Console console) {
    console.errors << "migoi: error: " << error.message << '\n';
    return ExitStatus::bad_input;
}

ExitStatus execute(std::vector<std::string> arguments, Console console) {
    const CommandEntry commands[] = {
        {"check", "Report every error; each PATH is a program of its own", check_command()},
        {"run", "Run main, or a pattern, without a window", run_command()},
        {"verify", "Run both back ends in lockstep and compare them", verify_command()},
        {"test", "Run the tasks marked @test, each in a world of its own", test_command()},
        {"profile", "Run it without a window, and say where the time goes", profile_command()},
        {"play", "Run it in a window, and take up edits as they are saved", play_command()},
        {"render", "Write a GIF or a PNG, without a display", render_command()},
        {"new", "Start a small project", new_command()},
        {"fmt", "Lay scripts and patterns out", fmt_command()},
        {"generate", "Write C++ and its CMake project", generate_command()},
        {"build", "Build a native module, or a package of bytecode", build_command()},
        {"to-cpp", "Move a model from script to C++", to_cpp_command()},
        {"disassemble", "Print the interpreter's bytecode", disassemble_command()},
        {"inspect", "Print a save, or the differences between two", inspect_command()},
        {"types", "Write the models and their export variables for Tiled", types_command()},
        {"lsp", "Serve an editor on standard input and output", lsp_command()},
        {"dap", "Serve a debugger on standard input and output", dap_command()},
    };
    const std::variant<Command*, ExitStatus> parsed = parse_arguments(commands, std::move(arguments), console);
    if (const ExitStatus* answered = std::get_if<ExitStatus>(&parsed)) return *answered;
    const Result<ExitStatus> result = std::get<Command*>(parsed)->execute(console);
    const ExitStatus status = result ? *result : report(result.error(), console);
    if (!console.out.flush()) return report({"cannot write to standard output"}, console);
    return status;
}

}  // namespace migoi::cli
