// The front ends for patterns. A file is read when it is found, and becomes script text once every script is known.
#pragma once
#include <memory>

#include "compiler/common/notation.hpp"
#include "compiler/pattern/support.hpp"
#include "compiler/syntax/diagnostics.hpp"
#include "compiler/syntax/index.hpp"

namespace migoi::compiler::pattern {

class FrontEnds {
public:
    /// `index` may be null.
    FrontEnds(Sources& sources, Diagnostics& diagnostics, Index* index);
    ~FrontEnds();

    /// Gives what is to be unit number `unit`, so far with only the imports that it needs followed. Gives nothing
    /// for a file that cannot be read as a pattern at all.
    std::optional<ast::Unit> read(Notation notation, std::string_view bytes, const std::string& path,
                                  std::uint32_t unit);

    /// Fills in the units of the files that were read. Their declarations are private, the entry of each is
    /// `task pattern()`, and what they use of other units is borrowed, not imported.
    void translate(std::vector<ast::Unit>& units);

private:
    struct Files;

    void fill(ast::Unit& unit, Translation translation);

    Sources& sources_;
    Diagnostics& diagnostics_;
    Index* index_;
    std::unique_ptr<Files> files_;
};

/// Moves each diagnostic that lies in translated text to the line of the pattern that it came from.
void point_into_patterns(Diagnostics& diagnostics, const Sources& sources);

}  // namespace migoi::compiler::pattern
