// Script text under construction, which remembers the XML line behind each of its own.
#pragma once
#include <fmt/core.h>

#include "compiler/bulletml/pattern.hpp"
#include "compiler/syntax/source.hpp"

namespace migoi::compiler::bulletml {

class ScriptText {
public:
    /// What follows comes from this XML line.
    void come_from(std::uint32_t xml_line) { xml_line_ = xml_line; }

    /// The same, and writes the element's comments.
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
    std::uint32_t xml_line_ = 1;
    std::size_t depth_ = 0;
};

}  // namespace migoi::compiler::bulletml
