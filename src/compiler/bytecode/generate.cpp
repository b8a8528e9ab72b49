#include <algorithm>

#include "compiler/bytecode/routine_coder.hpp"
#include "compiler/compiler.hpp"

namespace migoi::compiler {

core::Bytecode generate_bytecode(const ir::Program& program, detail::Config config) {
    core::Bytecode bytecode{.config = config};
    bytecode.routines.resize(program.routines.size());
    Assembler assembler(bytecode);
    std::vector<PendingCall> calls;
    for (const ir::Routine* routine : program.routines) {
        core::RoutineCode& code = bytecode.routines[routine->index];
        code.start = assembler.here();
        if (!routine->is_debug || config != detail::Config::final) {
            const std::uint32_t bytes = RoutineCoder(assembler, *routine, code, calls).run();
            bytecode.bytes_per_level =
                std::max(bytecode.bytes_per_level,
                         static_cast<std::uint32_t>(core::round_up(bytes / routine->levels + 1, 2 * sizeof(void*))));
        }
        code.end = assembler.here();
    }
    for (const PendingCall& call : calls) assembler.aim(call.instruction, bytecode.routines[call.callee->index].start);
    return bytecode;
}

}  // namespace migoi::compiler
