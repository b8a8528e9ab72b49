// What the commands do about the hand-written files of `extern model`s.
#pragma once
#include "cli/command.hpp"
#include "driver/backends.hpp"

namespace migoi::cli {

/// Writes each missing file as a skeleton, and says so. True if there was one, so that the compilation is out of date.
Result<bool> write_skeletons(const compiler::Compilation& compilation, Console console);

/// The default ones, with a long build's steps shown on `progress`, which may be null. Fails if a file is missing,
/// without which no module can be built.
Result<driver::BuildSettings> settings_to_build(const compiler::Compilation& compilation, driver::Config config,
                                                driver::Tuning tuning, std::ostream* progress);

/// `interpreted` with the hand-written code of the module in `file`, and with `takes_all` all else of it that is fresh.
Result<driver::ProgramPointer> with_module(const runtime::Program& interpreted, const std::filesystem::path& file,
                                           bool takes_all);

}  // namespace migoi::cli
