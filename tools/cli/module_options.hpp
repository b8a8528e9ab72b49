// What `generate` and `build` have in common.
#pragma once
#include "cli/scripts.hpp"
#include "driver/toolchain.hpp"

namespace migoi::cli {

/// PATH…, `--root`, `--config`, `--optimize` and `--lto`.
struct ModuleOptions {
    std::vector<fs::path> paths;
    std::vector<fs::path> roots;
    driver::Config config = driver::Config::release;
    driver::Tuning tuning;

    void declare(Options& options);
    /// Also fails if the options contradict each other.
    [[nodiscard]] Result<compiler::Inputs> inputs() const;
};

}  // namespace migoi::cli
