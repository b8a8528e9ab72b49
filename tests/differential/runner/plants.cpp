#include "differential/runner/plants.hpp"

#include "compiler/cpp/spelling.hpp"
#include "compiler/ir/build.hpp"

namespace migoi::testing {
namespace {

namespace ir = compiler::ir;

/// As if `fix_order` took every callee to leave its arguments' variables alone.
void borrow_arguments(ir::Expr& call) {
    if (!call.is(ir::ExprKind::call)) return;
    for (ir::Expr& argument : call.operands) {
        if (argument.is(ir::ExprKind::copy)) argument = ir::Expr(argument.operands[0]);
    }
}

/// As if `end_last_uses` took a copy for its variable's last use.
void move_too_early(ir::Stmt& copy) {
    if (!copy.is(ir::StmtKind::let) || copy.expressions.empty()) return;
    ir::Expr& source = copy.expressions[0];
    if (source.local != nullptr && source.type->is_managed && source.local->kind == ir::Local::Kind::variable)
        source = ir::make(ir::ExprKind::move, source.type, ir::list(ir::Expr(source)));
}

void replace_all(driver::ModuleSource& module, std::string_view from, std::string_view to) {
    for (compiler::cpp::GeneratedFile& file : module.files) compiler::cpp::replace_every(file.text, from, to);
}

}  // namespace

void plant_in_ir(std::string_view bug, const compiler::Compilation& compilation) {
    for (ir::Routine* routine : compilation.program->routines) {
        if (bug == "ir-borrow") ir::walk_expressions(routine->body, borrow_arguments);
        if (bug == "ir-move") ir::walk_statements(routine->body, move_too_early);
    }
}

void plant_in_bytecode(std::string_view bug, core::Bytecode& bytecode) {
    for (core::Instruction& word : bytecode.code) {
        // `!(a < b)` is `b <= a`, unless one is NaN.
        if (bug == "bytecode-nan" && word.op == core::Op::jump_not_lt_f32)
            word = {core::Op::jump_le_f32, word.b, word.a, word.c, word.x, word.y};
        if (bug == "bytecode-shift" && word.op == core::Op::shr_i32) word.op = core::Op::shr_u32;
    }
}

void plant_in_cpp(std::string_view bug, driver::ModuleSource& module) {
    if (bug == "cpp-goto") replace_all(module, "go_next(cx", "go(cx");
    if (bug == "cpp-defer") replace_all(module, "run_defers(cx", "if (false) run_defers(cx");
}

}  // namespace migoi::testing
