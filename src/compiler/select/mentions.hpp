// What a declaration's text names, before anything has been resolved.
#pragma once
#include <set>
#include <string_view>

#include "compiler/syntax/walk.hpp"

namespace migoi::compiler {

/// Views of the syntax tree. A local's name counts too, so this errs on the side of too many.
struct Mentions {
    std::set<std::string_view> names;
    std::set<std::string_view> called;  ///< As `f(…)` or `a.f(…)`.
    bool spawns_or_starts = false;

    /// Each takes note of one node, without its children.
    void operator()(const ast::Decl& decl);
    void operator()(const ast::Expr& expression);
    void operator()(const ast::TypeName& type);
};

template <class Node>
Mentions mentions_of(const Node& node) {
    Mentions mentions;
    ast::walk(node, mentions);
    return mentions;
}

}  // namespace migoi::compiler
