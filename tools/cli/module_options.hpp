// What `generate` and `build` have in common.
#pragma once
#include "cli/only.hpp"
#include "cli/scripts.hpp"
#include "driver/toolchain.hpp"

namespace migoi::cli {

/// PATH…, `--root`, `--config`, `--optimize`, `--lto` and `--only`.
struct ModuleOptions {
    std::vector<fs::path> paths;
    std::vector<fs::path> roots;
    driver::Config config = driver::Config::release;
    driver::Tuning tuning;
    Only only;

    void declare(Options& options);
    /// Also fails if the options contradict each other.
    [[nodiscard]] Result<compiler::Inputs> inputs() const;
    /// Compiles what `--only` keeps of the inputs, and reports that. Nothing if there are errors, which it has shown.
    std::optional<compiler::Compilation> compile(Result<compiler::Inputs> found, Console console);
};

}  // namespace migoi::cli
