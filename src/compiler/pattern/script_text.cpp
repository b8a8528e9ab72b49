#include "compiler/pattern/script_text.hpp"

#include <algorithm>

#include "compiler/pattern/text.hpp"

namespace migoi::compiler::pattern {

void Origin::add_comment(std::string_view text) {
    constexpr std::size_t longest_line = 200;
    while (!text.empty()) {
        const std::string_view first = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(first.size() + 1, text.size()));
        if (!trimmed(first).empty() && is_valid_utf8(first))
            comments.push_back(printable(trimmed(first), longest_line));
    }
}

void ScriptText::introduce(const Origin& origin) {
    come_from(origin.line);
    for (const std::string& comment : origin.comments) line("// {}", comment);
}

void ScriptText::open(std::string_view header) {
    line("{}{}{{", header, header.empty() ? "" : " ");
    ++depth_;
}

void ScriptText::close() {
    --depth_;
    add_line("}");
}

void ScriptText::paste(std::string_view text) {
    if (text.starts_with('\n')) text.remove_prefix(1);
    while (!text.empty()) {
        const std::string_view first = text.substr(0, text.find('\n'));
        add_line(first);
        text.remove_prefix(std::min(first.size() + 1, text.size()));
    }
}

void ScriptText::add_line(std::string_view text) {
    constexpr std::size_t indent = 4;
    if (!text.empty()) text_.append(depth_ * indent, ' ').append(text);
    text_ += '\n';
    origins_.push_back(pattern_line_);
}

std::string string_literal(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\' || c == '{' || c == '}') literal += '\\';
        literal += c;
    }
    return literal + '"';
}

}  // namespace migoi::compiler::pattern
