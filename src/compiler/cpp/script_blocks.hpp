// Finds a routine's blocks by their lines in the script. A routine may have very many.
#pragma once
#include "compiler/ir/program.hpp"

namespace migoi::compiler::cpp {

/// Each function gives the line of a closing brace, or `last` if there is no such block.
class ScriptBlocks {
public:
    explicit ScriptBlocks(const ir::Routine& routine);

    /// Of the outermost block that opens within these lines and is still open on the last.
    [[nodiscard]] std::uint32_t end_of_opened(std::uint32_t first, std::uint32_t last) const;
    /// Of the innermost block around these lines.
    [[nodiscard]] std::uint32_t end_of_enclosing(std::uint32_t first, std::uint32_t last) const;

private:
    // These have the lines of the file.
    std::vector<ir::Braces> by_open_;
    std::vector<ir::Braces> by_close_;
    std::vector<std::size_t> outer_;  ///< For each of `by_close_`, the next that opens earlier.
};

}  // namespace migoi::compiler::cpp
