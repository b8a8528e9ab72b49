#include "compiler/bytecode/program_coder.hpp"

#include <algorithm>

#include "compiler/bytecode/routine_coder.hpp"

namespace migoi::compiler {

core::Bytecode code_routines(std::span<ir::Routine* const> routines, detail::Config config, DebugInfo* debug_info) {
    core::Bytecode bytecode{.config = config};
    bytecode.routines.reserve(routines.size());
    if (debug_info != nullptr) debug_info->routines.resize(routines.size());
    Assembler assembler(bytecode);
    std::vector<PendingCall> calls;
    std::vector<std::uint32_t> places(routines.empty() ? 0 : routines.back()->index + 1);
    for (const ir::Routine* routine : routines) {
        places[routine->index] = static_cast<std::uint32_t>(bytecode.routines.size());
        core::RoutineCode& code = bytecode.routines.emplace_back();
        code.start = assembler.here();
        if (!routine->is_debug || config != detail::Config::final) {
            std::optional<Probes> probes;
            if (debug_info != nullptr) probes.emplace(assembler, *routine, *debug_info);
            const std::uint32_t bytes =
                RoutineCoder(assembler, *routine, code, calls, {probes ? &*probes : nullptr}).run();
            bytecode.bytes_per_level = std::max(bytecode.bytes_per_level, share_of_registers(bytes, routine->levels));
        }
        code.end = assembler.here();
    }
    for (const PendingCall& call : calls)
        assembler.aim(call.instruction, bytecode.routines[places[call.callee->index]].start);
    for (core::RoutineCode& code : bytecode.routines) {
        for (core::InlinedCall& call : code.inlined) call.routine = places[call.routine];
    }
    return bytecode;
}

}  // namespace migoi::compiler
