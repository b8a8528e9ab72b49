// What the parser has made of the tokens that can mean several things.
#pragma once
#include <unordered_map>

#include "compiler/syntax/ast.hpp"

namespace migoi::compiler {

/// Everything is named by its offset in the text.
struct Roles {
    /// A token's line is indented by that of another token.
    struct Anchor {
        std::uint32_t token;
        bool is_deeper;
    };

    std::unordered_set<std::uint32_t> infix;               ///< Where binary operators begin.
    std::unordered_set<std::uint32_t> tight_after;         ///< The ends of callees, prefix operators and the like.
    std::unordered_set<std::uint32_t> tight_before;        ///< Postfix operators, and the later characters of `>>=`.
    std::unordered_set<std::uint32_t> before_value_brace;  ///< The ends of the names in `Name{…}`.
    std::unordered_set<std::uint32_t> before_base;         ///< The ends of the names in `model Name : Base`.
    std::unordered_set<std::uint32_t> starts;              ///< Of statements, declarations and enum members.
    std::unordered_map<std::uint32_t, Anchor> anchors;     ///< For the bodies without braces.
    std::unordered_map<std::uint32_t, std::uint32_t> if_of_body_end;  ///< For the `else` that may follow.
};

Roles find_roles(const ast::Unit& unit);

}  // namespace migoi::compiler
