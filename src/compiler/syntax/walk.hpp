// Visits every node of a syntax tree.
#pragma once
#include <type_traits>

#include "compiler/syntax/ast.hpp"

namespace migoi::compiler::ast {

/// Calls `visit` for each node of a kind that it takes, children first. `node` may also be a list or an optional one.
template <class Node, class Visit>
void walk(const Node& node, Visit&& visit) {
    const auto walk_all = [&](const auto&... parts) { (ast::walk(parts, visit), ...); };
    if constexpr (std::is_same_v<Node, Decl>) {
        walk_all(node.variable, node.result, node.progress, node.parameters, node.body, node.members);
    } else if constexpr (std::is_same_v<Node, Stmt>) {
        walk_all(node.variables, node.expressions, node.bodies);
    } else if constexpr (std::is_same_v<Node, Variable>) {
        walk_all(node.type, node.value);
    } else if constexpr (std::is_same_v<Node, TypeName>) {
        walk_all(node.arguments, node.dimensions);
    } else if constexpr (std::is_same_v<Node, Expr>) {
        walk_all(node.operands);
    } else if constexpr (requires { node.begin(); }) {
        for (const auto& item : node) walk_all(item);
    } else if (node) {
        walk_all(*node);
    }
    if constexpr (std::is_invocable_v<Visit&, const Node&>) visit(node);
}

}  // namespace migoi::compiler::ast
