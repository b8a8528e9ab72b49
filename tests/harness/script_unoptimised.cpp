#include "harness/script_unoptimised.hpp"

#include "compiler/check/checker.hpp"
#include "compiler/ir/passes.hpp"
#include "support/programs.hpp"

namespace migoi::testing {
namespace {

namespace ir = compiler::ir;

void drop_debug_code(ir::Program& program) {
    for (ir::Routine* routine : program.routines) {
        ir::walk_statements(routine->body, [](ir::Stmt& statement) {
            if (statement.is(ir::StmtKind::debug_only)) statement.bodies.clear();
        });
    }
}

}  // namespace

driver::ProgramPointer load_unoptimised(const compiler::Inputs& inputs, const compiler::Compilation& optimised,
                                        driver::Config config) {
    compiler::Compilation result;
    const std::vector<compiler::ast::Unit> units = compiler::load_units(inputs, result.sources, result.diagnostics);
    const auto program = std::make_shared<ir::Program>();
    compiler::Checker(result.sources, units, result.diagnostics, *program).run();
    ir::lower_unoptimised(*program, *optimised.program, result.diagnostics);
    if (result.diagnostics.error_count() != 0)
        throw std::runtime_error(diagnostics_text(result.diagnostics, result.sources));
    if (config == driver::Config::final) drop_debug_code(*program);
    result.program = program;
    result.description = std::make_shared<core::Description>(ir::describe(*program));
    // Only in the debug configuration does the interpreter inline and fuse nothing.
    return must(driver::load_interpreted(result, driver::Config::debug));
}

}  // namespace migoi::testing
