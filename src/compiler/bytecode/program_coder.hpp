// Writes the bytecode of a whole program, and after an edit copies what still holds.
#pragma once
#include "compiler/bytecode/routine_coder.hpp"

namespace migoi::compiler {

/// Bytecode, with what it takes to use its routines again.
struct CodedProgram {
    /// A routine as it was when it was coded.
    struct Origin {
        const ir::Routine* routine = nullptr;
        std::uint32_t lowering = 0;
        std::uint32_t line = 0;
        bool is_leaf = false;
        std::uint32_t bytes = 0;  ///< Of its registers.
        std::size_t first_call = 0;
        std::size_t end_of_calls = 0;
    };

    core::Bytecode bytecode;
    std::vector<Origin> origins;  ///< For each of `bytecode.routines`.
    std::vector<PendingCall> calls;
    std::vector<const core::Builtin*> builtins;  ///< For each of `bytecode.builtins`.
};

/// `earlier` is empty, or is from this same `ir::Program` and configuration. It makes no difference to the result.
CodedProgram code_program(const ir::Program& program, detail::Config config, const CodedProgram& earlier = {});

}  // namespace migoi::compiler
