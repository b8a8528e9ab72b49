#include "compiler/compiler.hpp"

#include "compiler/bytecode/program_coder.hpp"
#include "compiler/cpp_files.hpp"
#include "compiler/front_ends.hpp"
#include "compiler/ir/passes.hpp"
#include "compiler/stages.hpp"

namespace migoi::compiler {
namespace {

/// The code of the routines that follow takes over this memory. Were it all freed at the end, the heap would be left
/// with a hole for each file, and in a large game the allocator would search those for the rest of the run.
void free_statements(ast::Decl& decl) {
    if (decl.body) decl.body->bodies = std::vector<ast::Stmt>();
    for (ast::Decl& part : decl.members) {
        if (part.kind == ast::Decl::Kind::enter) free_statements(part);
    }
}

/// What is left of the syntax trees lies between the routines' code, so for the same reason it goes with that.
std::shared_ptr<const ir::Program> with_declarations(const std::shared_ptr<ir::Program>& program,
                                                     std::vector<ast::Unit> units) {
    return {
        std::make_shared<std::pair<std::shared_ptr<ir::Program>, std::vector<ast::Unit>>>(program, std::move(units)),
        program.get()};
}

}  // namespace

Stages::Stages(const Inputs& inputs, bool keeps_drafts, bool is_indexed) {
    load(inputs, is_indexed ? &index : nullptr);
    checker->keeps_drafts = keeps_drafts;
    if (is_indexed) checker->recorder = std::make_unique<Recorder>(index, result.sources, units, checker->symbols);
    check_and_lower(inputs);
}

Stages::Stages(const Inputs& inputs) {
    load(inputs, nullptr);
    // The checker only reads the units, but they are ours to change.
    checker->on_body_checked = [](const ast::Decl& decl) { free_statements(const_cast<ast::Decl&>(decl)); };
    check_and_lower(inputs);
}

void Stages::load(const Inputs& inputs, Index* pattern_index) {
    units = load_units(inputs, result.sources, result.diagnostics, pattern_index);
    if (inputs.filter && result.diagnostics.error_count() == 0) inputs.filter(units);
    for (ast::Unit& unit : units) read_cpp_files(inputs, result.sources[unit.source].path(), unit);
    checker = std::make_unique<Checker>(result.sources, units, result.diagnostics, *program);
}

void Stages::check_and_lower(const Inputs& inputs) {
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

Compilation compile(const Inputs& inputs) {
    Stages stages(inputs);
    if (stages.result.program) stages.result.program = with_declarations(stages.program, std::move(stages.units));
    return std::move(stages.result);
}

core::Bytecode generate_bytecode(const ir::Program& program, detail::Config config) {
    return code_routines(program.routines, config);
}

}  // namespace migoi::compiler
