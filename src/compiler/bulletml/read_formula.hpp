#pragma once
#include "compiler/bulletml/document.hpp"
#include "compiler/bulletml/formula.hpp"

namespace migoi::compiler::bulletml {

bool is_text(pugi::xml_node node);

/// Reads the text of `element`, and gives nothing if that is blank. A mistake is reported, and reads as 0.
std::optional<Formula> read_formula(pugi::xml_node element, Document& document);

}  // namespace migoi::compiler::bulletml
