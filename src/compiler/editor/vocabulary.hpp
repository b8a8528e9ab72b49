// The words of the two notations for patterns, each with a line of help.
#pragma once
#include <optional>

#include "compiler/editor/item.hpp"
#include "compiler/syntax/source.hpp"

namespace migoi::compiler::editor {

Items shot_commands();
Items shot_variables();
Items shot_functions();
/// The command, variable or function that is built in under this word of the text.
std::optional<Item> shot_word_at(std::string_view text, Span word);

Item bulletml_element(std::string_view name);
Items bulletml_variables();
std::optional<Item> bulletml_word_at(std::string_view text, Span word);

}  // namespace migoi::compiler::editor
