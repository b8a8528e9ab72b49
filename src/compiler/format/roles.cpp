#include "compiler/format/roles.hpp"

#include "compiler/syntax/walk.hpp"

namespace migoi::compiler {
namespace {

/// Where nested statements end together, the outermost is visited last, and so gets the `else` that follows.
class RoleFinder {
public:
    Roles roles;

    void operator()(const ast::Decl& decl) {
        using Kind = ast::Decl::Kind;
        roles.starts.insert(decl.start.end != 0 ? decl.start.begin : decl.name.span.begin);
        if (decl.kind == Kind::function || decl.kind == Kind::task || decl.kind == Kind::handler)
            roles.tight_after.insert(decl.name.span.end);
        if (decl.kind == Kind::model) roles.before_base.insert(decl.name.span.end);
    }

    void operator()(const ast::TypeName& type) {
        if (!type.name.text.empty()) roles.tight_after.insert(type.name.span.end);
    }

    void operator()(const ast::Expr& expression) {
        using Kind = ast::Expr::Kind;
        const Span op = expression.name.span;
        if (expression.kind == Kind::binary || expression.kind == Kind::assignment) {
            roles.infix.insert(op.begin);
            for (std::uint32_t at = op.begin + 1; at < op.end; ++at) roles.tight_before.insert(at);
        } else if (expression.kind == Kind::unary || (expression.kind == Kind::increment && expression.flag)) {
            roles.tight_after.insert(op.end);
        } else if (expression.kind == Kind::increment) {
            roles.tight_before.insert(op.begin);
        } else if (expression.kind == Kind::call || expression.kind == Kind::index) {
            roles.tight_after.insert(expression.operands[0].span.end);
        } else if (expression.kind == Kind::object) {
            roles.before_value_brace.insert(op.end);
        }
    }

    void operator()(const ast::Stmt& statement) {
        using Kind = ast::Stmt::Kind;
        const bool has_braces = statement.kind == Kind::block || statement.kind == Kind::switch_on ||
                                statement.kind == Kind::race || statement.kind == Kind::sync;
        for (const ast::Stmt& body : statement.bodies) {
            if (has_braces) {
                roles.starts.insert({start_of(body), body.span.begin});
            } else if (statement.kind == Kind::switch_case) {
                anchor_case(statement, body);
            } else if (statement.kind != Kind::for_loop || &body == &statement.bodies.back()) {
                anchor(body, statement);
            }
            if (statement.kind == Kind::if_else) roles.if_of_body_end[body.span.end] = statement.span.begin;
        }
    }

private:
    /// The statements of a case are a block with or without braces.
    void anchor_case(const ast::Stmt& owner, const ast::Stmt& body) {
        if (body.bodies.empty() || start_of(body.bodies.front()) != body.span.begin) return anchor(body, owner);
        for (const ast::Stmt& statement : body.bodies) roles.anchors[start_of(statement)] = {owner.span.begin, true};
    }

    void anchor(const ast::Stmt& body, const ast::Stmt& owner) {
        const bool has_braces = body.kind == ast::Stmt::Kind::block && body.span.end - body.span.begin > 1;
        roles.anchors[start_of(body)] = {owner.span.begin, !has_braces};
    }

    static std::uint32_t start_of(const ast::Stmt& statement) {
        const bool has_own_label = !statement.label.text.empty() && statement.label.span.begin < statement.span.begin;
        return has_own_label ? statement.label.span.begin : statement.span.begin;
    }
};

}  // namespace

Roles find_roles(const ast::Unit& unit) {
    RoleFinder finder;
    ast::walk(unit.declarations, finder);
    return std::move(finder.roles);
}

}  // namespace migoi::compiler
