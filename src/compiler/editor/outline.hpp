// What one file declares, as a tree. It needs no program.
#pragma once
#include "compiler/common/notation.hpp"
#include "compiler/editor/item.hpp"
#include "compiler/syntax/source.hpp"

namespace migoi::compiler::editor {

struct Heading {
    std::string name;
    Item::Kind kind = Item::Kind::variable;
    std::string detail;
    Span name_span;
    Span extent;  ///< Holds `name_span`.
    std::vector<Heading> children;
};

std::vector<Heading> outline(Notation notation, const std::string& text);

}  // namespace migoi::compiler::editor
