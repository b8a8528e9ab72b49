#pragma once
#include <vector>

#include "cli/command.hpp"

namespace migoi::cli {

std::unique_ptr<Command> check_command();
std::unique_ptr<Command> run_command();
std::unique_ptr<Command> verify_command();
std::unique_ptr<Command> test_command();
std::unique_ptr<Command> profile_command();
std::unique_ptr<Command> play_command();
std::unique_ptr<Command> render_command();
std::unique_ptr<Command> new_command();
std::unique_ptr<Command> fmt_command();
std::unique_ptr<Command> generate_command();
std::unique_ptr<Command> build_command();
std::unique_ptr<Command> to_cpp_command();
std::unique_ptr<Command> disassemble_command();
std::unique_ptr<Command> inspect_command();
std::unique_ptr<Command> types_command();
std::unique_ptr<Command> lsp_command();
std::unique_ptr<Command> dap_command();

/// `arguments` lacks the program's name.
ExitStatus execute(std::vector<std::string> arguments, Console console);

}  // namespace migoi::cli
