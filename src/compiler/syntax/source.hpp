// Source text and places in it.
#pragma once
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace migoi::compiler {

/// The bytes `begin..end` of one of the `Sources`.
struct Span {
    std::uint32_t file = 0;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    [[nodiscard]] Span to(Span last) const { return {file, begin, last.end}; }
    [[nodiscard]] Span after() const { return {file, end, end}; }
    [[nodiscard]] Span before() const { return {file, begin, begin}; }
};

/// Both count from 1. A column is a code point.
struct Position {
    std::uint32_t line = 0;
    std::uint32_t column = 0;
};

class SourceFile {
public:
    /// `origins` is for text that was translated from another notation: the line that each of its lines came from.
    SourceFile(std::string path, std::string text, std::vector<std::uint32_t> origins = {});

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] Position position(std::uint32_t offset) const;
    [[nodiscard]] std::string_view line_text(std::uint32_t line) const;

    [[nodiscard]] bool is_translated() const { return !origins_.empty(); }

    /// The line in the file that the user wrote.
    [[nodiscard]] std::uint32_t original_line(std::uint32_t offset) const;

private:
    [[nodiscard]] std::uint32_t line_at(std::uint32_t offset) const;

    std::string path_;
    std::string text_;
    std::vector<std::uint32_t> line_starts_;
    std::vector<std::uint32_t> origins_;
};

/// Indexed by `Span::file`. Adding a file moves none.
using Sources = std::deque<SourceFile>;

inline std::string_view text_of(const Sources& sources, Span span) {
    return std::string_view(sources[span.file].text()).substr(span.begin, span.end - span.begin);
}

/// Turns a file's bytes into text: UTF-16 becomes UTF-8, a byte-order mark goes, and every line ends in `\n`.
std::string decode_text(std::string_view bytes);

bool is_valid_utf8(std::string_view text);

}  // namespace migoi::compiler
