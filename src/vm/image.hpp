// Bytecode as the interpreter runs it.
#pragma once
#include <algorithm>
#include <bit>
#include <memory>

#include "core/builtins.hpp"
#include "core/bytecode.hpp"
#include "runtime/interpreted.hpp"

namespace migoi::vm {

struct Image;

/// The `code` that an interpreted routine's `Entry` receives.
struct Routine {
    const Image* image;
    const core::Instruction* start;
    const core::RoutineCode* info;
};

/// In a tool's own copy of an image, an instruction whose `op` has been set to `Op::data` is a trap. It must be no
/// later part of a form, and the carry does not outlast it.
class Traps {
public:
    virtual ~Traps() = default;

    /// Gives the plain instruction that runs in the trap's place.
    [[nodiscard]] virtual core::Op spring(const core::Instruction* pc, std::byte* registers,
                                          detail::Context* level) const = 0;
};

struct Image final : runtime::InterpretedCode {
    Image(std::shared_ptr<const core::Description> program, core::Bytecode code, std::vector<const core::Builtin*> used,
          std::vector<std::uint32_t> routine_numbers);
    /// Like `original`, with other code, which is not prepared.
    Image(const Image& original, core::Bytecode code);
    Image(const Image&) = delete;
    Image& operator=(const Image&) = delete;

    std::shared_ptr<const core::Description> description;
    core::Bytecode bytecode;  ///< See `prepared`.
    std::vector<const core::Builtin*> builtins;
    std::vector<std::uint32_t> numbers;  ///< The program's number for each of the bytecode's routines.
    std::vector<Routine> routines;
    std::shared_ptr<const Traps> traps;      ///< Null but in a tool's own copy.
    std::vector<std::uint32_t> first_lines;  ///< Where each routine began when its code was written.

    [[nodiscard]] std::optional<runtime::Place> locate(std::uint64_t site,
                                                       const core::Description& program) const override;
    [[nodiscard]] Pointer renumbered(std::shared_ptr<const core::Description> program, const core::Renumbering& to,
                                     std::span<runtime::Code> code) const override;
    [[nodiscard]] Pointer calling_native(std::span<runtime::Code> code) const override;
    [[nodiscard]] Pointer profiled(std::span<runtime::Code> code) const override;

    /// `renumbered`, but the copy keeps this one's `description`.
    [[nodiscard]] std::shared_ptr<Image> renumbered_copy(const core::Description& program, const core::Renumbering& to,
                                                         std::span<runtime::Code> code) const;

    [[nodiscard]] bool holds(std::uint64_t site) const {
        return site - std::bit_cast<std::uint64_t>(bytecode.code.data()) <
               bytecode.code.size() * sizeof(core::Instruction);
    }
    [[nodiscard]] core::Type type(std::int32_t index) const {
        return {description->types.data(), static_cast<std::uint32_t>(index)};
    }
    [[nodiscard]] std::uint32_t index_of(std::uint64_t site) const {
        return static_cast<std::uint32_t>(std::bit_cast<const core::Instruction*>(site) - bytecode.code.data());
    }
    [[nodiscard]] std::uint32_t routine_at(std::uint32_t index) const {
        const auto found = std::ranges::upper_bound(bytecode.routines, index, {}, &core::RoutineCode::end);
        return static_cast<std::uint32_t>(found - bytecode.routines.begin());
    }
};

/// Makes `code` run each of the image's routines from it.
void fill_in_entries(const Image& image, const core::Description& program, std::span<runtime::Code> code);

/// Makes the entries of `code` that run `from` run its copy.
void hand_over(const Image& from, const Image& to, std::span<runtime::Code> code);

/// How the runtime enters an interpreted routine.
detail::Entry entry_for(core::RoutineKind kind, const core::RoutineCode& code);

}  // namespace migoi::vm
