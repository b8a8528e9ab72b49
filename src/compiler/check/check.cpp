#include <algorithm>

#include "compiler/check/checker.hpp"
#include "compiler/ir/effects.hpp"

namespace migoi::compiler {

using ir::RoutineKind;

void Checker::run() {
    expansion.set_allowance(sources);
    for (std::uint32_t unit = 0; unit < units.size(); ++unit) declare_unit(unit);
    for (std::uint32_t unit = 0; unit < units.size(); ++unit) declare_aliases(unit);
    declare_types();
    if (recorder != nullptr) recorder->declarations();
    link_models();
    const auto resolve_all = [&](std::initializer_list<Symbol::Kind> kinds) {
        for (Symbol& symbol : symbols.all()) {
            if (std::ranges::count(kinds, symbol.kind) != 0) resolve(symbol, symbol.decl->name.span);
        }
    };
    resolve_all({Symbol::Kind::type, Symbol::Kind::routine});
    for (const Symbol& symbol : symbols.all()) report_duplicates(symbol);
    for (const ir::Model* model : program.models) inherit(*scope_of(model));
    resolve_all({Symbol::Kind::global, Symbol::Kind::variable});
    for (const ir::Model* model : program.models) finish_model(*scope_of(model));
    if (recorder != nullptr) recorder->replacements();
    check_bodies();
    choose_main();
    add_written_bodies();
    index_bodies();
    gather_assets();
    lay_out_variables();
    number_routines();

    ir::infer_effects(program);
    ir::infer_need_of_me(program);
    for (const ir::Routine* routine : program.routines) check_purity(*routine);
    order_initialisers();
    type_count_ = program.types.count();
}

void Checker::choose_main() {
    const std::span<Symbol* const> candidates = symbols.declared_as("main");
    const auto is_entry = [&](const Symbol* symbol) {
        return symbol->routine != nullptr && (!symbol->is_private() || units[symbol->unit].is_root) &&
               !units[symbol->unit].is_library;
    };
    const auto found = std::ranges::find_if(candidates, is_entry);
    if (found == candidates.end()) {
        for (const Symbol* pattern : symbols.declared_as(std::string(ast::pattern_task))) {
            if (program.main == nullptr && units[pattern->unit].is_root && units[pattern->unit].is_pattern)
                program.main = pattern->routine;
        }
        program.main_is_pattern = program.main != nullptr;
        return;
    }
    ir::Routine* main = program.main = (*found)->routine;
    if (!main->parameters.empty() || (*found)->decl->has(ast::Decl::is_extern) || main->is_debug) {
        diagnostics.error(Code::bad_main, main->span,
                          "`main` takes no parameters, and is neither `extern` nor `debug`");
    } else if (!main->can_wait()) {
        program.main = &add_routine(RoutineKind::task, where_of(**found), "run main", main->span);
        program.main->name = "run_main";
        program.main->stack_name.clear();
        ir::Expr call = ir::call(main, ir::list(ir::make(ir::ExprKind::me, build.type(ir::TypeKind::entity))));
        program.main->body = ir::list(ir::evaluate(std::move(call)), ir::statement(ir::StmtKind::finish));
    }
}

void Checker::lay_out_variables() {
    constexpr std::uint64_t most_bytes = 1U << 30;
    std::uint64_t total = 0;
    for (ir::File& file : program.files) {
        ir::Layout layout{0, alignof(std::uint64_t)};
        for (ir::Global& global : file.globals) {
            if (global.known) continue;
            const bool had_room = layout.size <= ir::max_type_size && total + layout.size <= most_bytes;
            global.offset = layout.add(*global.type);
            if (had_room && (layout.size > ir::max_type_size || total + layout.size > most_bytes)) {
                diagnostics
                    .error(Code::too_large, global.span, "the variables up to `{}` take too much room", global.name)
                    .help("keep big data in a `T[]`");
            }
        }
        file.variables_offset = static_cast<std::uint32_t>(total);
        file.variables_size = layout.finish();
        total += file.variables_size;
    }
}

void Checker::sort_routines(ir::File& file) {
    const auto place = [](const ir::Routine* routine) { return routine->span.begin; };
    if (!std::ranges::is_sorted(file.routines, {}, place)) std::ranges::stable_sort(file.routines, {}, place);
}

void Checker::number_routines() {
    program.routines.clear();
    program.externs.clear();
    first_routines_ = {0};
    for (ir::File& file : program.files) {
        sort_routines(file);
        for (ir::Routine* routine : file.routines) {
            std::vector<ir::Routine*>& list = routine->is_extern ? program.externs : program.routines;
            routine->index = static_cast<std::uint32_t>(list.size());
            list.push_back(routine);
        }
        first_routines_.push_back(static_cast<std::uint32_t>(program.routines.size()));
    }
}

}  // namespace migoi::compiler
