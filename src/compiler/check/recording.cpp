// What a body tells the recorder beyond the plain resolving of names. None of this runs without one.
#include "compiler/check/body.hpp"

namespace migoi::compiler {
namespace {

/// The instance in `$in_state`, `$current_state` or `$previous_state`, if the value is made with one of them.
const ir::Model* model_asked_for_state(const ir::Expr& value) {
    if (value.is_builtin("$in_state") || value.is_builtin("$current_state") || value.is_builtin("$previous_state"))
        return value.operands[0].type->model;
    const bool compares = value.is(ir::ExprKind::builtin) || value.is(ir::ExprKind::reinterpret);
    for (const ir::Expr& operand : value.operands) {
        if (const ir::Model* model = compares ? model_asked_for_state(operand) : nullptr) return model;
    }
    return nullptr;
}

}  // namespace

bool BodyChecker::stands_for_cursor(const ast::Expr& source) {
    using Kind = CursorContext::Kind;
    const bool is_member = source.kind == ast::Expr::Kind::member;
    if ((!is_member && source.kind != ast::Expr::Kind::name) || source.name.text != cursor_name) return false;
    CursorContext context{Kind::value, where_.unit, where_.model};
    for (const Binding& binding : bindings_) context.locals.emplace_back(binding.name.text, binding.local->type);
    if (is_member) {
        const ast::Expr& whole = source.operands[0];
        if (is_super(whole)) {
            context.kind = Kind::inherited;
        } else if (const Symbol* task = pattern_file_named_by(whole)) {
            context.kind = Kind::named_pattern;
            context.file = recorder_->written_source(task->unit);
        } else {
            const Type* named = type_named_by(whole);
            context.kind = named != nullptr ? Kind::static_member : Kind::member;
            context.subject = named != nullptr ? named : value(whole).type;
        }
    }
    recorder_->cursor(std::move(context));
    diagnostics_.error(Code::unknown_name, source.name.span, "`{}` is kept for editors", cursor_name);
    return true;
}

void BodyChecker::record(const ast::Expr& source, const Expr& result) {
    using enum ast::Expr::Kind;
    const ast::Expr& named = source.kind == call ? source.operands[0] : source;
    if (named.kind == name || named.kind == member) recorder_->built_in(named.name.span, result);
    const bool tests_state = source.kind == call
                                 ? result.is_builtin("$in_state")
                                 : source.kind == binary && (source.name.text == "==" || source.name.text == "!=");
    if (const ir::Model* model = tests_state ? model_asked_for_state(result) : nullptr) {
        for (const ast::Expr& operand : std::span(source.operands).subspan(source.kind == call ? 1 : 0))
            recorder_->states_for(operand, checker_.scope_of(model));
    }
}

}  // namespace migoi::compiler
