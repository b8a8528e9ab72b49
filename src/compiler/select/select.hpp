// Cuts a program down to what chosen files and declarations can reach, before it is checked.
#pragma once
#include "compiler/syntax/ast.hpp"
#include "core/result.hpp"

namespace migoi::compiler {

struct Selection {
    struct Name {
        std::string text;
        std::string map;  ///< The map that names it, if it was not asked for itself. Only a model counts then.
    };

    std::vector<std::string> files;  ///< As `ast::Unit::name`.
    std::vector<Name> names;         ///< Of top-level declarations.
    bool is_final = false;
};

/// What became of a top-level declaration, or of a pattern or library, which goes in whole.
struct Verdict {
    std::string file;
    std::string what;  ///< Such as `model Guard`. Empty for a whole file.
    bool is_in = false;
    std::string reason;
};

/// Leaves in `units` only what the selection reaches. The verdicts are in the order of the source.
Result<std::vector<Verdict>> select(const Selection& selection, std::vector<ast::Unit>& units);

}  // namespace migoi::compiler
