// Mutates by tokens, brackets and indented blocks, which scripts, patterns, XML and JSON all have.
#pragma once
#include "fuzz/target.hpp"

namespace migoi::fuzz {

/// Each of `snippets` is a line to insert. A `§` in one stands for the block that it is put around, and a `¤` for
/// a word of the text.
void mutate_text(std::string& text, const std::string& donor, std::span<const std::string_view> snippets, Dice& dice);

}  // namespace migoi::fuzz
