#include "compiler/cpp/line_writer.hpp"

#include <utility>

#include "compiler/cpp/spelling.hpp"

namespace migoi::compiler::cpp {
namespace {

constexpr std::size_t longest_line = 140;
constexpr std::size_t indent = 4;
/// Up to here, a gap in the script becomes blank lines rather than a `#line`.
constexpr std::uint32_t most_blank_lines = 1;

}  // namespace

bool LineWriter::fits(const std::string& text) const {
    return line_start_ != std::string::npos && text_.size() - line_start_ + text.size() < longest_line;
}

void LineWriter::write(std::uint32_t line, const std::string& text) {
    if (line == line_ && fits(text)) {
        text_ += ' ';
    } else {
        begin_line(line);
    }
    text_ += text;
    comment_ += std::exchange(next_comment_, {});
}

void LineWriter::end_line() {
    if (std::exchange(line_start_, std::string::npos) == std::string::npos) return;
    text_ += std::exchange(comment_, {}) + '\n';
}

void LineWriter::begin_line(std::uint32_t line) {
    end_line();
    if (line_ != 0 && line > line_ && line - line_ - 1 <= most_blank_lines) {
        text_.append(line - line_ - 1, '\n');
    } else {
        text_ += "#line " + std::to_string(line) +
                 (std::exchange(has_named_script_, true) ? "" : " " + string_literal(script_path_)) + '\n';
    }
    line_ = line;
    line_start_ = text_.size();
    text_.append(open_blocks_.size() * indent, ' ');
}

void LineWriter::open(std::uint32_t line, const std::string& head) {
    write(line, head.empty() ? "{" : head + " {");
    open_blocks_.push_back(line_start_);
}

void LineWriter::reopen(std::uint32_t line, const std::string& head) {
    const bool is_one_line = open_blocks_.back() == line_start_;
    if (is_one_line && line != line_) {
        close();
        return open(line, head);
    }
    open_blocks_.pop_back();
    if (!is_one_line) end_line();
    open(line, "} " + head);
}

void LineWriter::close() {
    const bool is_one_line = open_blocks_.back() == line_start_;
    open_blocks_.pop_back();
    if (!is_one_line) begin_line(line_ + 1);
    text_ += is_one_line ? " }" : "}";
}

void LineWriter::comments_before(std::uint32_t line, const Comments& comments) {
    const auto count = static_cast<std::uint32_t>(comments.before.size());
    std::uint32_t next = line > count ? line - count : 1;
    for (const std::string& text : comments.before) {
        begin_line(next++);
        text_ += comment(text);
        end_line();
    }
}

void LineWriter::comment_after(const std::string& text) {
    if (!text.empty()) next_comment_ = "  " + comment(text);
}

void LineWriter::directive(const std::string& text) {
    end_line();
    text_ += text + '\n';
    line_ = 0;
    // A `#line` in a group that is skipped names no file.
    has_named_script_ = has_named_script_ && !text.starts_with("#endif");
}

std::string LineWriter::finish() {
    end_line();
    return std::move(text_);
}

}  // namespace migoi::compiler::cpp
