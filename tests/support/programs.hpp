// Scripts, compiled for a test.
#pragma once
#include "driver/backends.hpp"
#include "support/environment.hpp"

namespace migoi::testing {

std::string diagnostics_text(const compiler::Diagnostics& diagnostics, const compiler::Sources& sources);

/// The result may have errors.
compiler::Compilation compile_file(const fs::path& path, const std::vector<fs::path>& roots = {});

/// Has `text` as its one file, `test.migoi`.
compiler::Inputs inputs_of(const std::string& text);

/// Compiles those inputs. Throws the errors.
compiler::Compilation compile_text(const std::string& text);

driver::ProgramPointer interpreted(const std::string& text);

std::vector<std::string> lines_of(std::string_view text);

}  // namespace migoi::testing
