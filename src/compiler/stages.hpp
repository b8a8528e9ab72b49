// The stages of one compilation, for those who need more of them than the result.
#pragma once
#include "compiler/check/checker.hpp"
#include "compiler/compiler.hpp"

namespace migoi::compiler {

/// It stays where it is, since the checker refers to the other members.
struct Stages {
    /// Runs them all. With `keeps_drafts`, the checker can follow edits afterwards. With `is_indexed`, they fill in
    /// `index`.
    Stages(const Inputs& inputs, bool keeps_drafts, bool is_indexed = false);
    /// Runs them for the sake of `result` alone, so `units` lose the statements of their routines.
    explicit Stages(const Inputs& inputs);
    Stages(const Stages&) = delete;
    Stages& operator=(const Stages&) = delete;
    ~Stages() = default;

    /// Puts the diagnostics in order, and gives `result` the program unless there is an error. It has no description.
    void conclude();

    Compilation result;
    Index index;
    std::vector<ast::Unit> units;
    std::shared_ptr<ir::Program> program = std::make_shared<ir::Program>();
    std::unique_ptr<Checker> checker;

private:
    void load(const Inputs& inputs, Index* pattern_index);
    void check_and_lower(const Inputs& inputs);
};

}  // namespace migoi::compiler
