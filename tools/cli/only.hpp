// `--only`, which leaves out of a module what the game cannot reach.
#pragma once
#include "cli/options.hpp"
#include "compiler/compiler.hpp"
#include "compiler/select/select.hpp"

namespace migoi::cli {

class Only {
public:
    void declare(Options& options);

    /// Makes a compilation of `inputs` hold only what ships. They must not outlive this.
    Result<Done> narrow(compiler::Inputs& inputs, driver::Config config);

    /// After that compilation: says what went in, or fails if something that was asked for is not there.
    [[nodiscard]] Result<Done> report(const compiler::Compilation& compilation, std::ostream& out) const;

private:
    std::vector<std::string> wanted_;
    std::optional<Result<std::vector<compiler::Verdict>>> verdicts_;
};

}  // namespace migoi::cli
