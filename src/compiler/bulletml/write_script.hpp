#pragma once
#include "compiler/bulletml/pattern.hpp"
#include "compiler/pattern/support.hpp"

namespace migoi::compiler::bulletml {

/// The script that does what `pattern` says.
pattern::Translation write_script(const Pattern& pattern, std::string path, const pattern::Library& library);

}  // namespace migoi::compiler::bulletml
