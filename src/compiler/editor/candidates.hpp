#pragma once
#include "compiler/editor/analysis.hpp"
#include "compiler/editor/item.hpp"

namespace migoi::compiler::editor {

/// All that could stand for the cursor's name in a script, with an item for each overload. The nearest come first.
Items candidates_in_script(const Analysis& analysis, const CursorContext& cursor);

}  // namespace migoi::compiler::editor
