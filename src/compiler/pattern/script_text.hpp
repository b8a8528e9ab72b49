// Script text under construction, which remembers the pattern's line behind each of its own.
#pragma once
#include <fmt/core.h>

#include "compiler/syntax/source.hpp"

namespace migoi::compiler::pattern {

struct Origin {
    std::uint32_t line = 0;
    std::vector<std::string> comments;  ///< The lines of the comments just before it.

    /// Leaves out blank lines, and those in an encoding that we cannot convert.
    void add_comment(std::string_view text);
};

class ScriptText {
public:
    /// What follows comes from this line of the pattern.
    void come_from(std::uint32_t pattern_line) { pattern_line_ = pattern_line; }

    /// The same, and writes the comments.
    void introduce(const Origin& origin);

    template <class... Arguments>
    void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        add_line(fmt::format(format, std::forward<Arguments>(arguments)...));
    }

    /// Writes `header {` and indents until `close`.
    void open(std::string_view header);
    void close();

    /// Writes whole lines. A line break at the start of `text` only sets it apart from the code that holds it.
    void paste(std::string_view text);

    SourceFile finish(std::string path) && { return {std::move(path), std::move(text_), std::move(origins_)}; }

private:
    void add_line(std::string_view text);

    std::string text_;
    std::vector<std::uint32_t> origins_;
    std::uint32_t pattern_line_ = 1;
    std::size_t depth_ = 0;
};

/// `text` in quotes, as a script spells it. It must be printable.
std::string string_literal(std::string_view text);

}  // namespace migoi::compiler::pattern
