#include "compiler/bulletml/labels.hpp"

namespace migoi::compiler::bulletml {
namespace {

void add_labelled(const Element& element, std::vector<const Element*>& labelled) {
    const bool takes_label = is_definition(element.tag) || is_reference(element.tag);
    if (takes_label && *element.label().value() != '\0') labelled.push_back(&element);
    for (const Element& child : element.children) add_labelled(child, labelled);
}

}  // namespace

void index_labels(const Element& root, const Document& document, Index& index) {
    std::vector<const Element*> labelled;
    add_labelled(root, labelled);
    std::map<std::pair<Tag, std::string_view>, Span> last_definitions;
    for (const Element* element : labelled) {
        const pugi::xml_attribute label = element->label();
        if (!is_definition(element->tag)) continue;
        const Span span = last_definitions[{element->tag, label.value()}] = document.span_of(label);
        index.add({Occurrence::Role::element, span, span});
    }
    for (const Element* element : labelled) {
        const pugi::xml_attribute label = element->label();
        const auto found = last_definitions.find({target_of(element->tag), label.value()});
        if (is_reference(element->tag) && found != last_definitions.end())
            index.add({Occurrence::Role::element, document.span_of(label), found->second});
    }
}

}  // namespace migoi::compiler::bulletml
