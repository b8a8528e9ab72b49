#include "compiler/editor/describe.hpp"

#include "compiler/editor/manual.hpp"
#include "compiler/editor/vocabulary.hpp"
#include "compiler/editor/words.hpp"
#include "compiler/shot/line.hpp"

namespace migoi::compiler::editor {
namespace {

constexpr std::size_t longest_value = 60;

std::string_view without_markers(std::string_view comment) {
    comment.remove_prefix(std::min(comment.find_first_not_of("/*< \t"), comment.size()));
    return trimmed(comment.substr(0, comment.ends_with("*/") ? comment.size() - 2 : comment.size()));
}

/// The comment that ends on the line before, if the offset is at the head of its own line.
std::string comment_above(std::string_view text, std::uint32_t offset) {
    std::uint32_t start = line_start(text, offset);
    const std::string_view before = trimmed(text.substr(start, offset - start));
    std::vector<std::string> lines;
    for (bool is_in_block = false; start > 0 && (before.empty() || before.starts_with('@'));) {
        const std::uint32_t end = start - 1;
        start = line_start(text, end);
        const std::string_view line = trimmed(text.substr(start, end - start));
        if (line.starts_with('@') && line.ends_with(')') && lines.empty()) continue;
        const bool follows_code = line.find("/*") != std::string_view::npos && !line.starts_with("/*");
        is_in_block = is_in_block || line.ends_with("*/");
        if (!line.starts_with("//") && (!is_in_block || follows_code)) break;
        lines.emplace(lines.begin(), without_markers(line));
        is_in_block = is_in_block && !line.starts_with("/*");
    }
    return std::string(trimmed(joined(lines, "\n")));
}

std::string documentation_of(const Analysis& analysis, const ast::Decl& decl) {
    const Span start = decl.start.end != 0 ? decl.start : decl.name.span;
    const std::string above = comment_above(analysis.sources()[start.file].text(), start.begin);
    const std::string_view after = without_markers(decl.comments.after);
    return above + (above.empty() || after.empty() ? "" : "\n") + std::string(after);
}

std::string modifiers_of(const ast::Decl& decl) {
    using enum ast::Decl::Modifier;
    constexpr std::pair<ast::Decl::Modifier, const char*> words[] = {
        {is_private, "private "}, {is_extern, "extern "},     {is_export, "export "},
        {is_static, "static "},   {is_override, "override "}, {is_initial, "initial "},
        {is_final, "final "},     {is_debug, "debug "},       {is_pure, "pure "}};
    std::string text;
    for (const auto& [modifier, word] : words) text += decl.has(modifier) ? word : "";
    return text;
}

std::string spelling_of(const ir::Type* type) {
    return type == nullptr || type->is(ir::TypeKind::error) ? "var" : type->name;
}

/// `inferred` may be null.
std::string variable_text(const Sources& sources, const ast::Variable& variable, const std::string& name,
                          const ir::Type* inferred) {
    const std::string value = variable.value ? one_line(sources, variable.value->span) : "";
    return fmt::format("{}{} {}{}", variable.is_const ? "const " : (variable.is_inout ? "inout " : ""),
                       variable.type ? one_line(sources, variable.type->span) : spelling_of(inferred), name,
                       value.empty() || value.size() > longest_value ? "" : " = " + value);
}

const ir::Type* inferred_type(const Analysis& analysis, const ast::Decl& decl) {
    const Recorder::Home& home = analysis.recorder().home_of(&decl);
    if (home.symbol != nullptr) return home.symbol->global ? home.symbol->global->type : home.symbol->variable->type;
    const ir::Field* field = analysis.recorder().home_of(home.parent).symbol->type->find_field(decl.name.text);
    return field != nullptr ? field->type : nullptr;
}

std::string fields_text(const Analysis& analysis, const ast::Decl& decl) {
    std::string text = " {";
    for (const ast::Decl& field : decl.members) {
        text += fmt::format("\n    {};", variable_text(analysis.sources(), field.variable, field.name.text,
                                                       inferred_type(analysis, field)));
    }
    return text + (decl.members.empty() ? "}" : "\n}");
}

std::string routine_text(const Sources& sources, const ast::Decl& decl, const std::string& name, Item& item) {
    for (const ast::Variable& parameter : decl.parameters)
        item.parameters.push_back(variable_text(sources, parameter, parameter.name.text, nullptr));
    return fmt::format("{}{}{}({})", decl.kind == ast::Decl::Kind::task ? "task " : "",
                       decl.result ? one_line(sources, decl.result->span) + " " : "", name,
                       joined(item.parameters, ", "));
}

Item describe_enum_member(const Analysis& analysis, const ast::Decl& decl, const ast::Decl& parent) {
    const std::vector<ir::EnumMember>& members = analysis.recorder().home_of(&parent).symbol->type->members;
    const auto found = std::ranges::find(members, decl.name.text, &ir::EnumMember::name);
    return {decl.name.text, Item::Kind::enum_member,
            fmt::format("{}.{} = {}", parent.name.text, decl.name.text, found != members.end() ? found->value : 0),
            documentation_of(analysis, decl)};
}

Item describe_built_in(const std::string& name, const Occurrence& occurrence) {
    if (occurrence.builtin != nullptr && occurrence.builtin->name == name) return describe_builtin(*occurrence.builtin);
    if (occurrence.type->name == name) return {name, Item::Kind::type, name};
    Item item = describe_variable(name, occurrence.type);
    const auto entry = std::ranges::find(manual(), name, &ManualEntry::name);
    // The property is not the manual's `length(v)`.
    if (entry == manual().end() || name == "length") return item;
    item.documentation = entry->text;
    return entry->usage.ends_with(')') ? entry->item() : item;
}

/// A pattern file, with the comment at its top.
Item describe_file(const Analysis& analysis, std::string declaration, std::uint32_t source) {
    const std::string_view text = analysis.sources()[source].text();
    std::uint32_t end = 0;
    while (end < text.size() && text.substr(end).starts_with("//")) end = line_end(text, end) + 1;
    return {"", Item::Kind::file, std::move(declaration), end <= text.size() ? comment_above(text, end) : ""};
}

std::optional<Item> describe_occurrence(const Analysis& analysis, const Occurrence& occurrence) {
    const std::string name(analysis.text_at(occurrence.span));
    if (occurrence.decl != nullptr) return describe(analysis, *occurrence.decl);
    switch (occurrence.role) {
        case Role::state: return Item{name, Item::Kind::state, "state " + name};
        case Role::local:
        case Role::parameter: return describe_variable(name, occurrence.type);
        case Role::pattern_variable: return Item{name, Item::Kind::variable, "var " + name};
        case Role::pattern: return describe_pattern(analysis, occurrence.target);
        case Role::alias: return describe_file(analysis, "task " + name + "()", occurrence.file);
        case Role::file: return describe_file(analysis, name, occurrence.target.file);
        case Role::built_in: return describe_built_in(name, occurrence);
        default: return std::nullopt;
    }
}

}  // namespace

Item::Kind kind_of(const ast::Decl& decl, bool is_member) {
    using enum ast::Decl::Kind;
    switch (decl.kind) {
        case variable:
            return decl.variable.is_const ? Item::Kind::constant
                                          : (is_member ? Item::Kind::field : Item::Kind::variable);
        case task: return Item::Kind::task;
        case structure:
        case component: return Item::Kind::structure;
        case event:
        case handler: return Item::Kind::event;
        case enumeration: return Item::Kind::enumeration;
        case model: return Item::Kind::model;
        case state: return Item::Kind::state;
        case track: return Item::Kind::track;
        default: return is_member ? Item::Kind::method : Item::Kind::function;
    }
}

std::string one_line(const Sources& sources, Span span) {
    std::string text;
    for (const char c : text_of(sources, span)) {
        const bool is_blank = c == ' ' || c == '\n' || c == '\t';
        if (!is_blank || !text.ends_with(' ')) text += is_blank ? ' ' : c;
    }
    return text;
}

Item describe(const Analysis& analysis, const ast::Decl& decl) {
    using enum ast::Decl::Kind;
    const Sources& sources = analysis.sources();
    const Recorder::Home& home = analysis.recorder().home_of(&decl);
    if (home.parent != nullptr && home.parent->kind == enumeration)
        return describe_enum_member(analysis, decl, *home.parent);
    const ast::Decl* owner =
        home.symbol != nullptr && home.symbol->owner != nullptr ? home.symbol->owner->symbol->decl : home.parent;
    const std::string name = (owner != nullptr ? owner->name.text + "." : "") + decl.name.text;
    Item item{decl.name.text, kind_of(decl, owner != nullptr), modifiers_of(decl), documentation_of(analysis, decl)};
    std::string& text = item.declaration;
    switch (decl.kind) {
        case variable: text += variable_text(sources, decl.variable, name, inferred_type(analysis, decl)); break;
        case structure: text += "struct " + name + fields_text(analysis, decl); break;
        case event: text += "event " + name + fields_text(analysis, decl); break;
        case component: text += "component " + name + fields_text(analysis, decl); break;
        case enumeration: text += "enum " + name; break;
        case model: text += "model " + name + (decl.result ? " : " + one_line(sources, decl.result->span) : ""); break;
        case state: text += "state " + name; break;
        case track: text += "track " + name; break;
        default: text += routine_text(sources, decl, name, item); break;
    }
    return item;
}

Item describe_pattern(const Analysis& analysis, Span name) {
    const std::string_view text = analysis.sources()[name.file].text();
    const Span place{name.file, line_start(text, name.begin), line_end(text, name.begin)};
    Diagnostics ignored;
    pattern::Reporter reporter(ignored);
    const shot::Line line(part_of(text, place), place, reporter);
    Item item{line.peek(1).name.text, Item::Kind::task, "", comment_above(text, place.begin)};
    for (std::size_t at = 2; line.is(at == 2 ? "(" : ",", at) && !line.is(")", at + 1); at += 2)
        item.parameters.push_back(line.peek(at + 1).name.text);
    item.declaration = fmt::format("pattern {}({})", item.name, joined(item.parameters, ", "));
    return item;
}

Item describe_variable(std::string name, const ir::Type* type) {
    std::string declaration = spelling_of(type) + " " + name;
    return {std::move(name), Item::Kind::variable, std::move(declaration)};
}

std::optional<Hover> hover(const Analysis& analysis, Notation notation, std::uint32_t source, std::uint32_t offset) {
    const Occurrence* occurrence = analysis.occurrence_at(source, offset);
    if (occurrence != nullptr) {
        std::optional<Item> item = describe_occurrence(analysis, *occurrence);
        return item ? std::optional(Hover{occurrence->span, std::move(*item)}) : std::nullopt;
    }
    const std::string_view text = analysis.sources()[source].text();
    Span word = word_around(text, offset);
    word.file = source;
    std::optional<Item> item;
    if (notation == Notation::shot) item = shot_word_at(text, word);
    if (notation == Notation::bulletml) item = bulletml_word_at(text, word);
    return item ? std::optional(Hover{word, std::move(*item)}) : std::nullopt;
}

}  // namespace migoi::compiler::editor
