#pragma once
#include "compiler/shot/file.hpp"

namespace migoi::compiler::shot {

/// Fills in `file` from the text of the source numbered `source`. What is wrong is reported, and the rest is read.
void read_file(std::string_view text, std::uint32_t source, File& file);

}  // namespace migoi::compiler::shot
