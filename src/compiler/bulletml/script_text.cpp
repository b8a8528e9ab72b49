#include "compiler/bulletml/script_text.hpp"

#include <algorithm>

namespace migoi::compiler::bulletml {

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
    origins_.push_back(xml_line_);
}

}  // namespace migoi::compiler::bulletml
