// Writes statements so that each stands on its script's line, which is where faults and debuggers find it.
#pragma once
#include <string>
#include <vector>

#include "compiler/syntax/ast.hpp"

namespace migoi::compiler::cpp {

class LineWriter {
public:
    explicit LineWriter(std::string script_path) : script_path_(std::move(script_path)) {}

    /// What shares a line in the script shares one here, unless that gets too long.
    void write(std::uint32_t line, const std::string& text);
    /// For text that has no place in the script.
    void write(const std::string& text) { write(fits(text) ? line_ : line_ + 1, text); }
    /// Adds to the current line, however long it gets.
    void append(const std::string& text) { text_ += ' ' + text; }
    void open(std::uint32_t line, const std::string& head);
    /// Closes a block and opens the next, as in `} else {`.
    void reopen(std::uint32_t line, const std::string& head);
    void close();

    void comments_before(std::uint32_t line, const Comments& comments);
    /// Goes at the end of the line that the next statement is written on.
    void comment_after(const std::string& text);
    /// A line of its own at the margin, after which the next statement says again where it is.
    void directive(const std::string& text);

    std::string finish();

private:
    [[nodiscard]] bool fits(const std::string& text) const;
    void begin_line(std::uint32_t line);
    void end_line();

    std::string script_path_;
    std::string text_;
    std::size_t line_start_ = std::string::npos;  ///< Of the line that is still open.
    std::uint32_t line_ = 0;                      ///< In the script, or 0 if that is not known.
    bool has_named_script_ = false;
    std::vector<std::size_t> open_blocks_;  ///< The start of the line on which each began.
    std::string next_comment_;
    std::string comment_;
};

}  // namespace migoi::compiler::cpp
