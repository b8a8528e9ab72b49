// The words that begin a line, for the reader and for editors.
#pragma once
#include <span>

#include "compiler/shot/file.hpp"

namespace migoi::compiler::shot {

struct Keyword {
    std::string_view word;
    std::string_view explanation;
    std::string_view parameters;  ///< As an editor names them, with commas between.

    // Only for a command, whose word is followed by numbers. Any other line has a form of its own.
    Command::Kind kind = Command::Kind::invalid;
    std::size_t numbers = 0;  ///< The most that it takes.
    std::string_view example;

    /// Whether a name comes before the numbers.
    [[nodiscard]] bool has_subject() const {
        return kind == Command::Kind::call || kind == Command::Kind::fiber || kind == Command::Kind::fire;
    }
};

std::span<const Keyword> keywords();

/// The command with this word in lower case, or null.
const Keyword* find_command(std::string_view key);

}  // namespace migoi::compiler::shot
