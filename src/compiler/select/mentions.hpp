// What a declaration's text names, before anything has been resolved.
#pragma once
#include <set>
#include <string_view>

#include "compiler/syntax/ast.hpp"

namespace migoi::compiler {

/// Views of the syntax tree. A local's name counts too, so this errs on the side of too many.
struct Mentions {
    std::set<std::string_view> names;
    std::set<std::string_view> called;  ///< As `f(…)` or `a.f(…)`.
    bool spawns_or_starts = false;

    void add(const ast::Decl& decl);
    void add(const ast::Stmt& statement);
    void add(const ast::Variable& variable);
    void add(const ast::Expr& expression);
    void add(const ast::TypeName& type);

    template <class Node>
    void add(const std::optional<Node>& node) {
        if (node) add(*node);
    }
    template <class Node>
    void add(const Boxed<Node>& node) {
        if (node) add(*node);
    }
    template <class Node>
    void add(const std::vector<Node>& nodes) {
        for (const Node& node : nodes) add(node);
    }
};

template <class Node>
Mentions mentions_of(const Node& node) {
    Mentions mentions;
    mentions.add(node);
    return mentions;
}

}  // namespace migoi::compiler
