#pragma once
#include "compiler/bulletml/pattern.hpp"
#include "compiler/syntax/source.hpp"

namespace migoi::compiler::bulletml {

/// The script that does what `pattern` says.
SourceFile write_script(const Pattern& pattern, std::string path);

}  // namespace migoi::compiler::bulletml
