#include "compiler/select/mentions.hpp"

namespace migoi::compiler {

void Mentions::add(const ast::Decl& decl) {
    if (decl.kind == ast::Decl::Kind::handler) names.insert(decl.name.text);
    add(decl.variable);
    add(decl.result);
    add(decl.progress);
    add(decl.parameters);
    add(decl.body);
    add(decl.members);
}

void Mentions::add(const ast::Stmt& statement) {
    add(statement.variables);
    add(statement.expressions);
    add(statement.bodies);
}

void Mentions::add(const ast::Variable& variable) {
    add(variable.type);
    add(variable.value);
}

void Mentions::add(const ast::Expr& expression) {
    using enum ast::Expr::Kind;
    const ast::Expr::Kind kind = expression.kind;
    if (kind == name || kind == object || kind == cast) names.insert(expression.name.text);
    if (kind == call) called.insert(expression.operands[0].name.text);
    spawns_or_starts = spawns_or_starts || kind == spawn || kind == start;
    add(expression.operands);
}

void Mentions::add(const ast::TypeName& type) {
    names.insert(type.name.text);
    add(type.arguments);
    add(type.dimensions);
}

}  // namespace migoi::compiler
