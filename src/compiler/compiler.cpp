#include "compiler/compiler.hpp"

#include "compiler/check/check.hpp"
#include "compiler/ir/passes.hpp"

namespace migoi::compiler {

Compilation compile(const Inputs& inputs) {
    Compilation result;
    const std::vector<ast::Unit> units = load_units(inputs, result.sources, result.diagnostics);
    const std::shared_ptr<ir::Program> program = check(result.sources, units, result.diagnostics);
    if (program != nullptr) ir::lower(*program, result.diagnostics);
    result.diagnostics.sort();
    if (result.diagnostics.error_count() != 0) return result;
    result.program = program;
    result.description = std::make_shared<const core::Description>(ir::describe(*program));
    return result;
}

}  // namespace migoi::compiler
