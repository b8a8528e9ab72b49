// Compiles one program again and again as its files are edited.
#pragma once
#include "compiler/compiler.hpp"
#include "core/patch.hpp"

namespace migoi::compiler {

struct Stages;

/// Gives a number that changes whenever `Inputs::read` would give something else for the path.
using Editions = std::function<std::uint64_t(const std::filesystem::path&)>;

/// Gives exactly what `compile` gives, and the code that `generate_bytecode` gives. If the files differ from an earlier
/// version without errors only inside routines, it redoes just those routines and the ones that they affect; otherwise
/// it compiles everything.
class Recompiler {
public:
    /// With `is_indexed`, the stages keep an `Index` for an editor.
    explicit Recompiler(bool is_indexed = false);
    Recompiler(const Recompiler&) = delete;
    Recompiler& operator=(const Recompiler&) = delete;
    ~Recompiler();

    /// Reads every file, unless `editions` shows that it is as it was. From call to call, the files may differ, but not
    /// the options. The result lasts until the next call, which also changes its `program` in place. Its `description`
    /// never changes.
    const Compilation& compile(const Inputs& inputs, const Editions& editions = {});

    /// From the compilation of the last call to the last compilation, which has no errors.
    core::Patch patch(detail::Config config);

    /// The last compilation's inputs, which read from memory. Any thread may compile them at any time.
    [[nodiscard]] Inputs frozen_inputs() const;

    /// Those of the last compilation.
    [[nodiscard]] Stages& stages() const;

    /// How many routines the last call checked, unless it compiled everything.
    [[nodiscard]] std::optional<std::size_t> routines_redone() const { return routines_redone_; }

private:
    class Version;

    [[nodiscard]] Version& last() const { return *(unfit_ != nullptr ? unfit_ : base_); }

    std::unique_ptr<Version> base_;   ///< The latest that edits can be applied to.
    std::unique_ptr<Version> unfit_;  ///< The last, if that is another.
    std::optional<std::size_t> routines_redone_;
    bool is_indexed_;
};

}  // namespace migoi::compiler
