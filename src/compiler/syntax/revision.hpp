// Tells an edit that stays inside routines from one that changes what a file declares.
#pragma once
#include <map>

#include "compiler/syntax/ast.hpp"
#include "compiler/syntax/diagnostics.hpp"

namespace migoi::compiler {

/// How a file has changed that still declares just what it did.
struct Revision {
    std::unordered_set<const ast::Decl*> edited;    ///< The routines with other text.
    std::map<std::uint32_t, std::uint32_t> starts;  ///< Where each token outside the bodies began, and where it begins.
    std::map<std::uint32_t, std::uint32_t> lines;   ///< The same for the lines of those that are words.
    Diagnostics diagnostics;                        ///< Of parsing the new text.

    /// Both are for places outside the edited routines' bodies.
    [[nodiscard]] Span moved(Span span) const;
    [[nodiscard]] std::uint32_t moved_line(std::uint32_t line) const;
};

/// Gives the unit and its source new text, if that differs only inside routines' bodies, in the comments on routines
/// and in white space. Every declaration keeps its address. Otherwise it gives nothing and changes nothing.
std::optional<Revision> revise_unit(ast::Unit& unit, Sources& sources, std::string text);

}  // namespace migoi::compiler
