// The bytecode of a program that is being edited.
#pragma once
#include "compiler/ir/graph.hpp"
#include "compiler/ir/program.hpp"
#include "core/patch.hpp"

namespace migoi::compiler {

class PatchCoder {
public:
    explicit PatchCoder(const ir::Program& program) : program_(program) {}

    /// What has changed since the last call. The program has no errors.
    core::Patch next(detail::Config config);
    /// The next patch will have every routine.
    void start_over() { config_.reset(); }

private:
    [[nodiscard]] bool has_same_numbers() const;
    void note_calls(std::span<ir::Routine* const> routines);
    /// Those that a patch needs along with `changed`, in the program's order.
    [[nodiscard]] std::vector<ir::Routine*> related_to(std::span<ir::Routine* const> changed) const;

    const ir::Program& program_;

    // As they were at the last call.
    std::optional<detail::Config> config_;
    std::uint32_t lowerings_ = 0;
    std::vector<ir::Routine*> routines_;
    std::vector<ir::Edge> to_callers_;

    std::size_t patched_ = 0;  ///< How many routines the patches have had since the last one that had all.
};

}  // namespace migoi::compiler
