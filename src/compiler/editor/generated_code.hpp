#pragma once
#include "compiler/editor/analysis.hpp"

namespace migoi::compiler::editor {

struct GeneratedCode {
    std::string name;
    std::string text;
    std::uint32_t line = 0;  ///< Counted from 0.
};

/// The C++ source for a file of the program, as a part of the module `module`, and where in it the routine around the
/// offset begins.
Result<GeneratedCode> generated_code(const Analysis& analysis, const std::string& module, Span place);

}  // namespace migoi::compiler::editor
