#include "compiler/select/mentions.hpp"

namespace migoi::compiler {

void Mentions::operator()(const ast::Decl& decl) {
    if (decl.kind == ast::Decl::Kind::handler) names.insert(decl.name.text);
}

void Mentions::operator()(const ast::Expr& expression) {
    using enum ast::Expr::Kind;
    const ast::Expr::Kind kind = expression.kind;
    if (kind == name || kind == object || kind == cast) names.insert(expression.name.text);
    if (kind == call) called.insert(expression.operands[0].name.text);
    spawns_or_starts = spawns_or_starts || kind == spawn || kind == start;
}

void Mentions::operator()(const ast::TypeName& type) { names.insert(type.name.text); }

}  // namespace migoi::compiler
