// A BulletML file as XML: its elements, and the places in its text where mistakes are shown.
#pragma once
#include <pugixml.hpp>

#include "compiler/pattern/reporter.hpp"
#include "compiler/pattern/text.hpp"

namespace migoi::compiler::bulletml {

using pattern::printable;

class Document : public pattern::Reporter {
public:
    /// Adds the file's text to `sources`, and reports it if it is not well-formed XML.
    Document(std::string_view bytes, const std::string& path, Sources& sources, Diagnostics& diagnostics);

    /// Null if the file could not be read as XML.
    [[nodiscard]] pugi::xml_node root() const { return has_errors() ? pugi::xml_node() : xml_.document_element(); }

    /// Where a name, a value or a part of one stands in the file. `part` must come from this document's nodes.
    [[nodiscard]] Span span_of(std::string_view part) const;
    /// The same for the value of an attribute, up to its closing quote: `&amp;` and the like make it longer.
    [[nodiscard]] Span span_of(pugi::xml_attribute attribute) const;
    [[nodiscard]] std::uint32_t line_of(Span span) const { return source_.original_line(span.begin); }

    /// Reports, at `part`, that the text of its element is in an encoding that the file does not declare.
    void reject_encoding(std::string_view part);

private:
    void parse();

    std::uint32_t file_;
    const SourceFile& source_;
    std::string buffer_;  ///< Parsed in place, so that the address of a name or value tells its offset.
    pugi::xml_document xml_;
};

}  // namespace migoi::compiler::bulletml
