// What an editor shows of a name: its declaration, with its types, and its comment.
#pragma once
#include "compiler/common/notation.hpp"
#include "compiler/editor/analysis.hpp"
#include "compiler/editor/item.hpp"

namespace migoi::compiler::editor {

Item::Kind kind_of(const ast::Decl& decl, bool is_member);
/// The text of a part of a declaration, on one line.
std::string one_line(const Sources& sources, Span span);

Item describe(const Analysis& analysis, const ast::Decl& decl);
/// `name` lies in the heading of a `.shot` pattern.
Item describe_pattern(const Analysis& analysis, Span name);
Item describe_variable(std::string name, const ir::Type* type);

struct Hover {
    Span span;
    Item item;
};

std::optional<Hover> hover(const Analysis& analysis, Notation notation, std::uint32_t source, std::uint32_t offset);

}  // namespace migoi::compiler::editor
