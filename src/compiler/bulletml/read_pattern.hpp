#pragma once
#include "compiler/bulletml/elements.hpp"

namespace migoi::compiler::bulletml {

/// Reads formulas and attributes, and resolves labels. The result means nothing if `document` then has errors.
Pattern read_pattern(const Element& root, Document& document);

}  // namespace migoi::compiler::bulletml
