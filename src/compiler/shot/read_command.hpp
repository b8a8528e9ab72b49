// The lines that do something, as opposed to those that only give the file its shape.
#pragma once
#include "compiler/shot/line.hpp"

namespace migoi::compiler::shot {

/// Whether the line sets a variable, whatever that is called.
bool is_assignment(const Line& line);

/// Reads a whole line, without the lines of its body. `command.kind` is right even if the line is then abandoned.
void read_command(Line& line, Command& command);

/// What follows `if`.
Formula read_condition(Line& line);

/// Abandons the line unless it is over.
void require_over(const Line& line);

}  // namespace migoi::compiler::shot
