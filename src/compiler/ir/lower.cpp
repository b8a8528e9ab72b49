#include <algorithm>

#include "compiler/ir/passes.hpp"

namespace migoi::compiler::ir {
namespace {

/// These passes change no result. The code is then final, so it gets its fingerprints.
void tune(Program& program, std::span<Routine* const> routines, TypeFingerprints& types) {
    for (Routine* routine : routines) {
        borrow_constants(*routine);
        end_last_uses(*routine);
        hoist_checks(program, *routine);
    }
    take_fingerprints(routines, types);
}

void report_upkeep(const Routine& routine, Diagnostics& diagnostics) {
    diagnostics
        .error(Code::too_large, routine.span,
               "with `{}`, the program's waits and jumps have more than {} locals to look after", routine.name,
               most_upkeep)
        .help("split long routines, or keep their locals in a struct or an array");
}

/// Each pass needs the one before to have been through a routine and all that are written in it, but no other.
void lower_file(Program& program, std::span<Routine* const> routines, Ordering ordering, Diagnostics& diagnostics) {
    for (Routine* routine : routines) bind_me(program, *routine);
    for (Routine* routine : routines) fix_order(program, *routine, ordering);
    for (Routine* routine : routines) {
        const bool had_room = program.upkeep <= most_upkeep;
        lay_out_frame(*routine, program.upkeep);
        add_cleanups(*routine, program.upkeep);
        if (had_room && program.upkeep > most_upkeep) report_upkeep(*routine, diagnostics);
        measure_stack(*routine, diagnostics);
    }
}

}  // namespace

void lower(Program& program, std::span<Routine* const> fresh, Diagnostics& diagnostics,
           const std::function<void(const Program&)>& before_tuning) {
    ++program.lowerings;
    std::vector<Routine*> routines;
    for (Routine* routine : fresh) {
        add_me_parameter(program, *routine);
        routine->lowering = routine->file->lowering = program.lowerings;
        if (!routine->is_extern) routines.push_back(routine);
    }
    TypeFingerprints types;
    // One file's code fits the processor's cache, so it goes through all the passes before the next.
    for (auto first = routines.begin(); first != routines.end();) {
        const auto end =
            std::find_if(first, routines.end(), [&](const Routine* next) { return next->file != (*first)->file; });
        lower_file(program, {first, end}, Ordering::thrifty, diagnostics);
        if (!before_tuning) tune(program, {first, end}, types);
        first = end;
    }
    if (before_tuning && diagnostics.error_count() == 0) {
        before_tuning(program);
        tune(program, routines, types);
    }
}

void lower(Program& program, Diagnostics& diagnostics, const std::function<void(const Program&)>& before_tuning) {
    std::vector<Routine*> all = program.routines;
    all.insert(all.end(), program.externs.begin(), program.externs.end());
    lower(program, all, diagnostics, before_tuning);
}

void lower_unoptimised(Program& program, const Program& optimised, Diagnostics& diagnostics) {
    for (Routine* routine : program.routines) add_me_parameter(program, *routine);
    for (Routine* routine : program.externs) add_me_parameter(program, *routine);
    lower_file(program, program.routines, Ordering::naive, diagnostics);
    for (Routine* routine : program.routines) {
        routine->levels = optimised.routines[routine->index]->levels;
        routine->is_leaf = optimised.routines[routine->index]->is_leaf;
    }
}

}  // namespace migoi::compiler::ir
