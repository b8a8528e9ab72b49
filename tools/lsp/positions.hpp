// Places as the protocol counts them: lines from 0, and UTF-16 code units within a line.
#pragma once
#include "compiler/syntax/source.hpp"

namespace migoi::lsp {

struct Position {
    std::uint32_t line = 0;
    std::uint32_t character = 0;
};

/// Lines may end in LF, CRLF or CR. What lies past the end of a line, or of the text, means that end.
std::uint32_t offset_of(std::string_view text, Position position);

Position position_of(const compiler::SourceFile& source, std::uint32_t offset);

std::uint32_t utf16_length(std::string_view text);

/// Replaces the bytes `begin..end`.
struct TextChange {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::string text;
};

/// From a text to the same with other white space. Each change stays near one line, so that the editor's cursor and
/// marks stay where they are.
std::vector<TextChange> layout_changes(std::string_view before, std::string_view after);

}  // namespace migoi::lsp
