#include "compiler/editor/outline.hpp"

#include "compiler/bulletml/elements.hpp"
#include "compiler/editor/describe.hpp"
#include "compiler/editor/lexed.hpp"
#include "compiler/editor/words.hpp"
#include "compiler/shot/read_file.hpp"
#include "compiler/syntax/parse.hpp"

namespace migoi::compiler::editor {
namespace {

/// The tree has no place for the `;` or `}` that ends a declaration without a body.
Span last_token_of(const ast::Decl& decl, const Lexed& lexed) {
    if (decl.body) return decl.body->span;
    if (decl.kind == ast::Decl::Kind::variable) return decl.variable.value ? decl.variable.value->span : decl.name.span;
    std::size_t index = lexed.index_at(decl.name.span.begin);
    for (int depth = 0; index + 2 < lexed.tokens.size(); ++index) {
        const std::string_view symbol = lexed.at(index);
        depth += static_cast<int>(symbol == "{") - static_cast<int>(symbol == "}");
        if (depth <= 0 && (symbol == ";" || symbol == "}")) break;
    }
    return lexed.tokens[index].span;
}

std::string detail_of(const ast::Decl& decl, const Sources& sources) {
    if (decl.kind == ast::Decl::Kind::state) return "state";
    if (decl.kind == ast::Decl::Kind::track) return "track";
    if (decl.variable.type) return one_line(sources, decl.variable.type->span);
    const std::string result = decl.result ? one_line(sources, decl.result->span) : "";
    if (decl.kind != ast::Decl::Kind::function && decl.kind != ast::Decl::Kind::task)
        return result.empty() ? "" : ": " + result;
    std::vector<std::string> parameters;
    for (const ast::Variable& each : decl.parameters)
        parameters.push_back(each.type ? one_line(sources, each.type->span) : "");
    return fmt::format("{}{}({})", decl.kind == ast::Decl::Kind::task ? "task " : "", result, joined(parameters, ", "));
}

std::vector<Heading> script_headings(const std::vector<ast::Decl>& all, const ast::Decl* parent, const Lexed& lexed) {
    std::vector<Heading> headings;
    for (const ast::Decl& decl : all) {
        const bool is_enum_member = parent != nullptr && parent->kind == ast::Decl::Kind::enumeration;
        headings.push_back({(decl.kind == ast::Decl::Kind::handler ? "on " : "") + decl.name.text,
                            is_enum_member ? Item::Kind::enum_member : kind_of(decl, parent != nullptr),
                            detail_of(decl, lexed.sources), decl.name.span,
                            (is_enum_member ? decl.name.span : decl.start).to(last_token_of(decl, lexed)),
                            script_headings(decl.members, &decl, lexed)});
    }
    return headings;
}

std::vector<Heading> shot_headings(const std::string& text) {
    Diagnostics ignored;
    shot::File file{pattern::Reporter(ignored)};
    shot::read_file(text, 0, file);
    std::vector<Heading> headings;
    for (const auto& [key, each] : file.patterns) {
        std::vector<std::string> parameters;
        for (const ast::Name& parameter : each.parameters) parameters.push_back(parameter.text);
        const std::string detail = "(" + joined(parameters, ", ") + ")" + (each.model ? " : " + each.model->text : "");
        headings.push_back({each.name.text, Item::Kind::task, detail, each.name.span, each.extent});
    }
    std::ranges::sort(headings, {}, [](const Heading& heading) { return heading.extent.begin; });
    return headings;
}

/// Just after its last `>`, which is the last before whatever follows it.
std::size_t end_of_element(pugi::xml_node node, std::string_view text) {
    std::size_t limit = text.size();
    if (!node.next_sibling().empty()) {
        limit = static_cast<std::size_t>(node.next_sibling().offset_debug());
    } else if (node.parent().type() == pugi::node_element) {
        limit = text.rfind('<', end_of_element(node.parent(), text) - 1);
    }
    return text.substr(0, limit).rfind('>') + 1;
}

void add_labels(const bulletml::Element& element, const bulletml::Document& document, std::string_view text,
                std::vector<Heading>& out) {
    const pugi::xml_attribute label = element.label();
    const bool is_shown = bulletml::is_definition(element.tag) && !trimmed(label.value()).empty();
    if (is_shown) {
        const Span name = document.span_of(label);
        const auto end = static_cast<std::uint32_t>(end_of_element(element.node, text));
        out.push_back({label.value(),
                       element.tag == bulletml::Tag::bullet ? Item::Kind::model : Item::Kind::task,
                       std::string(bulletml::name_of(element.tag)),
                       name,
                       {0, element.span.begin - 1, std::max(end, name.end)}});
    }
    for (const bulletml::Element& child : element.children)
        add_labels(child, document, text, is_shown ? out.back().children : out);
}

std::vector<Heading> bulletml_headings(const std::string& text) {
    Sources sources;
    Diagnostics ignored;
    bulletml::Document document(as_bytes(text), "", sources, ignored);
    std::vector<Heading> headings;
    if (const std::optional<bulletml::Element> root = bulletml::read_elements(document))
        add_labels(*root, document, sources[0].text(), headings);
    return headings;
}

}  // namespace

std::vector<Heading> outline(Notation notation, const std::string& text) {
    if (notation == Notation::shot) return shot_headings(text);
    if (notation == Notation::bulletml) return bulletml_headings(text);
    const Lexed lexed(text);
    Diagnostics ignored;
    return script_headings(parse(lexed.sources, 0, ignored).declarations, nullptr, lexed);
}

}  // namespace migoi::compiler::editor
