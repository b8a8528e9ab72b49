// What the runtime asks of an interpreter's code, without knowing the interpreter.
#pragma once
#include <optional>
#include <span>

#include "core/merge.hpp"
#include "runtime/program.hpp"

namespace migoi::runtime {

/// A module's or a patch's bytecode. It never changes: each function that gives a copy makes the entries of `code` that
/// run this one run the copy.
class InterpretedCode {
public:
    using Pointer = std::shared_ptr<const InterpretedCode>;

    virtual ~InterpretedCode() = default;

    /// Nothing if the site lies in other code. The line is that in `program`, where routines may have moved.
    [[nodiscard]] virtual std::optional<Place> locate(std::uint64_t site, const core::Description& program) const = 0;

    /// A copy for a program that numbers things otherwise, as `code` already does.
    [[nodiscard]] virtual Pointer renumbered(std::shared_ptr<const core::Description> program,
                                             const core::Renumbering& to, std::span<Code> code) const = 0;

    /// A copy that calls a function's native code where `code` has that. Null if it calls no such function.
    [[nodiscard]] virtual Pointer calling_native(std::span<Code> code) const = 0;

    /// A copy for one world, which tells `World::probe` of the calls that it makes by itself.
    [[nodiscard]] virtual Pointer profiled(std::span<Code> code) const = 0;
};

}  // namespace migoi::runtime
