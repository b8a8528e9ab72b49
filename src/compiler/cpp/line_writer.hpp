// Lays statements out so that each stands on its script's line, which is where faults and debuggers find it.
#pragma once
#include <string>
#include <vector>

#include "compiler/ir/program.hpp"

namespace migoi::compiler::cpp {

/// A statement, or the head of a block with what it holds.
struct Line {
    std::uint32_t line = 0;  ///< In the script. 0 for text that belongs with the line before it.
    std::string text;
    Comments comments;
    bool is_block = false;
    bool continues_block = false;  ///< As `else` does.
    std::string first;             ///< A statement that stays beside the opening brace.
    std::vector<Line> body;
};

/// Gathers the lines of one function.
class LineWriter {
public:
    void write(std::uint32_t line, std::string text);
    void open(std::uint32_t line, std::string head, std::string first = {}, bool continues_block = false);
    void close() { open_.pop_back(); }
    /// They go to the line that is written next.
    void comment(const Comments& comments);

    /// What shares a line in the script shares one here if it fits, and `#line` makes up for the rest.
    /// A file that is translated from another notation has many statements on each line, so there each gets a line of
    /// its own.
    [[nodiscard]] std::string text(const ir::Routine& routine) const;

private:
    std::vector<Line> lines_;
    std::vector<Line*> open_;
    Comments comments_;
};

}  // namespace migoi::compiler::cpp
