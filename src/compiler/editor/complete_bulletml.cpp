// XML that is being typed is seldom well-formed, but pugixml keeps the elements that come before its first error.
#include "compiler/bulletml/elements.hpp"
#include "compiler/editor/completion.hpp"
#include "compiler/editor/vocabulary.hpp"
#include "compiler/editor/words.hpp"

namespace migoi::compiler::editor {
namespace {

using bulletml::Tag;

void load_as_far_as_possible(pugi::xml_document& document, const std::string& text) {
    document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_fragment, pugi::encoding_utf8);
}

/// The name of the innermost element that is open at the end of the text.
std::string open_element(std::string_view text) {
    pugi::xml_document document;
    load_as_far_as_possible(document, fmt::format("{}<{}/>", text, cursor_name));
    return document.find_node([](pugi::xml_node node) { return node.name() == cursor_name; }).parent().name();
}

Items plain_items(const std::vector<std::string>& names, Item::Kind kind) {
    Items items;
    for (const std::string& name : names) items.push_back({name, kind});
    return items;
}

Items elements_in(const std::string& parent) {
    const std::optional<Tag> tag = bulletml::tag_named(parent);
    if (!tag) return parent.empty() ? Items{bulletml_element("bulletml")} : Items{};
    Items items;
    for (const std::string& name : bulletml::children_allowed_in(*tag)) items.push_back(bulletml_element(name));
    return items;
}

/// Each tag is read alone, so that no mistake between them hides one.
std::vector<std::string> labels_of(Tag definition, std::string_view text) {
    std::vector<std::string> labels;
    for (std::size_t open = text.find('<'); open != std::string_view::npos; open = text.find('<', open + 1)) {
        const std::string_view tag = text.substr(open, text.find_first_of("<>", open + 1) - open);
        if (tag.find("label") == std::string_view::npos) continue;
        pugi::xml_document document;
        load_as_far_as_possible(document, std::string(tag) + ">");
        const pugi::xml_node node = document.first_child();
        if (bulletml::tag_named(node.name()) == definition && !node.attribute("label").empty())
            labels.emplace_back(node.attribute("label").value());
    }
    return labels;
}

/// `typed` runs from after the `<` to the cursor.
Completion complete_attribute(const Typing& typing, std::string_view typed) {
    const std::optional<Tag> tag = bulletml::tag_named(typed.substr(0, typed.find_first_of(" \t\n")));
    if (!tag) return {};
    std::size_t quote = typed.find_first_of("\"'");
    while (quote != std::string_view::npos && typed.find(typed[quote], quote + 1) != std::string_view::npos)
        quote = typed.find_first_of("\"'", typed.find(typed[quote], quote + 1) + 1);
    if (quote == std::string_view::npos) {
        const bool has_label = bulletml::is_definition(*tag) || bulletml::is_reference(*tag);
        if (typing.is_automatic || (!has_label && bulletml::types_of(*tag).empty())) return {};
        return {word_around(typing.text, typing.offset).begin, {{has_label ? "label" : "type", Item::Kind::field}}};
    }
    const auto begin = static_cast<std::uint32_t>(typing.offset - (typed.size() - quote - 1));
    const std::string_view name = typed.substr(0, typed.find_last_not_of("= \t\n", quote - 1) + 1);
    if (name.ends_with("type")) return {begin, plain_items(bulletml::types_of(*tag), Item::Kind::enum_member)};
    if (!name.ends_with("label") || !bulletml::is_reference(*tag)) return {};
    return {begin, plain_items(labels_of(bulletml::target_of(*tag), typing.text), Item::Kind::task)};
}

}  // namespace

Completion complete_bulletml(const Typing& typing) {
    const std::string_view before = typing.text.substr(0, typing.offset);
    const std::size_t comment = before.rfind("<!--");
    if (comment != std::string_view::npos && before.find("-->", comment) == std::string_view::npos) return {};
    const std::size_t open = before.find_last_of("<>");
    const std::uint32_t word = word_around(typing.text, typing.offset).begin;
    if (open == std::string_view::npos || before[open] == '>') {
        const std::optional<Tag> tag = bulletml::tag_named(open_element(before.substr(0, open + 1)));
        const bool has_dollar = before.substr(0, word).ends_with('$');
        if (!tag || !bulletml::holds_formula(*tag) || (typing.is_automatic && !has_dollar)) return {};
        return {has_dollar ? word - 1 : word, bulletml_variables()};
    }
    const std::string_view typed = before.substr(open + 1);
    if (typed.find_first_of(" \t\n") != std::string_view::npos) return complete_attribute(typing, typed);
    const std::string parent = open_element(before.substr(0, open));
    if (!typed.starts_with('/')) return {word, typed.ends_with('/') ? Items{} : elements_in(parent)};
    return {static_cast<std::uint32_t>(open + 2), parent.empty() ? Items{} : Items{{parent}}};
}

}  // namespace migoi::compiler::editor
