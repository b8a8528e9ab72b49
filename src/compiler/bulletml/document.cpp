#include "compiler/bulletml/document.hpp"

#include <algorithm>
#include <functional>
#include <new>

#include "core/characters.hpp"
#include "core/markup.hpp"

namespace migoi::compiler::bulletml {
namespace {

std::string_view describe(pugi::xml_parse_status status) {
    switch (status) {
        case pugi::status_no_document_element: return "this file holds no XML element";
        case pugi::status_end_element_mismatch: return "an element is not closed, or is closed by the wrong tag";
        case pugi::status_bad_attribute: return "an attribute is not of the form `name=\"value\"`";
        case pugi::status_bad_comment: return "a comment is not of the form `<!-- text -->`";
        case pugi::status_bad_start_element:
        case pugi::status_bad_end_element:
        case pugi::status_unrecognized_tag: return "a tag is malformed";
        default: return "this is not well-formed XML";
    }
}

}  // namespace

Document::Document(std::string_view bytes, const std::string& path, Sources& sources, Diagnostics& diagnostics)
    : Reporter(diagnostics),
      file_(static_cast<std::uint32_t>(sources.size())),
      source_(sources.emplace_back(path, pattern::is_too_large(bytes) ? "" : decode_text(bytes))),
      buffer_(source_.text()) {
    if (admit_size(bytes, file_)) parse();
}

void Document::parse() {
    core::blank_spaces_in_xml(buffer_);
    const pugi::xml_parse_result result = xml_.load_buffer_inplace(
        buffer_.data(), buffer_.size(), pugi::parse_default | pugi::parse_comments, pugi::encoding_utf8);
    if (result) return;
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    const auto at = static_cast<std::uint32_t>(std::min(static_cast<std::size_t>(result.offset), buffer_.size()));
    const bool is_curly = core::find_curly_quote(std::string_view(source_.text()).substr(at)) == 0;
    error({file_, at, at}, is_curly ? core::curly_quote_advice : describe(result.status));
}

Span Document::span_of(std::string_view part) const {
    const std::less<> is_before;
    const char* first = buffer_.data();
    if (is_before(part.data(), first) || is_before(first + buffer_.size(), part.data())) return {file_, 0, 0};
    const auto begin = static_cast<std::uint32_t>(part.data() - first);
    return {file_, begin, begin + static_cast<std::uint32_t>(part.size())};
}

Span Document::span_of(pugi::xml_attribute attribute) const {
    Span span = span_of(attribute.value());
    const std::string& text = source_.text();
    if (span.begin != 0) span.end = static_cast<std::uint32_t>(text.find(text[span.begin - 1], span.begin));
    return span;
}

void Document::reject_encoding(std::string_view part) {
    error(span_of(part), "this element's text is not UTF-8")
        .help("save the file as UTF-8, or name its `encoding` in `<?xml ... ?>`");
}

}  // namespace migoi::compiler::bulletml
