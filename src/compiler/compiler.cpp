#include "compiler/compiler.hpp"

#include "compiler/bytecode/program_coder.hpp"
#include "compiler/cpp_files.hpp"
#include "compiler/front_ends.hpp"
#include "compiler/ir/passes.hpp"
#include "compiler/stages.hpp"

namespace migoi::compiler {

Stages::Stages(const Inputs& inputs, bool keeps_drafts, bool is_indexed) {
    units = load_units(inputs, result.sources, result.diagnostics, is_indexed ? &index : nullptr);
    if (inputs.filter && result.diagnostics.error_count() == 0) inputs.filter(units);
    for (ast::Unit& unit : units) read_cpp_files(inputs, result.sources[unit.source].path(), unit);
    checker = std::make_unique<Checker>(result.sources, units, result.diagnostics, *program);
    checker->keeps_drafts = keeps_drafts;
    if (is_indexed) checker->recorder = std::make_unique<Recorder>(index, result.sources, units, checker->symbols);
    checker->run();
    if (result.diagnostics.error_count() == 0) ir::lower(*program, result.diagnostics, inputs.before_tuning);
    conclude();
    if (result.program) result.description = std::make_shared<core::Description>(ir::describe(*program));
}

void Stages::conclude() {
    pattern::point_into_patterns(result.diagnostics, result.sources);
    result.diagnostics.sort();
    result.program = result.diagnostics.error_count() == 0 ? program : nullptr;
    result.description = nullptr;
}

Compilation compile(const Inputs& inputs) { return std::move(Stages(inputs, false).result); }

core::Bytecode generate_bytecode(const ir::Program& program, detail::Config config) {
    return code_routines(program.routines, config);
}

}  // namespace migoi::compiler
