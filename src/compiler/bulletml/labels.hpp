#pragma once
#include "compiler/bulletml/elements.hpp"
#include "compiler/syntax/index.hpp"

namespace migoi::compiler::bulletml {

/// Enters each label, and each reference to one, in the index.
void index_labels(const Element& root, const Document& document, Index& index);

}  // namespace migoi::compiler::bulletml
