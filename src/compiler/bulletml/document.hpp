// A BulletML file as XML: its elements, and the places in its text where mistakes are shown.
#pragma once
#include <pugixml.hpp>

#include "compiler/syntax/diagnostics.hpp"

namespace migoi::compiler::bulletml {

class Document {
public:
    /// Adds the file's text to `sources`, and reports it if it is not well-formed XML.
    Document(std::string_view bytes, const std::string& path, Sources& sources, Diagnostics& diagnostics);

    /// Null if the file could not be read as XML.
    [[nodiscard]] pugi::xml_node root() const { return has_errors_ ? pugi::xml_node() : xml_.document_element(); }

    /// Where a name, a value or a part of one stands in the file. `part` must come from this document's nodes.
    [[nodiscard]] Span span_of(std::string_view part) const;
    [[nodiscard]] std::uint32_t line_of(Span span) const { return source_.original_line(span.begin); }

    /// Only the first hundred errors, and as many warnings, reach the user.
    Diagnostic& error(Span span, std::string_view message);
    Diagnostic& warning(Span span, std::string message);
    [[nodiscard]] bool has_errors() const { return has_errors_; }

private:
    void parse();

    std::uint32_t file_;
    const SourceFile& source_;
    Diagnostics& diagnostics_;
    std::string buffer_;  ///< Parsed in place, so that the address of a name or value tells its offset.
    pugi::xml_document xml_;
    bool has_errors_ = false;
    int errors_shown_ = 0;
    int warnings_shown_ = 0;
    Diagnostic unshown_{};
};

/// Text of unknown encoding as one line of valid UTF-8, cut to at most `most_characters`.
std::string printable(std::string_view text, std::size_t most_characters = 60);

}  // namespace migoi::compiler::bulletml
