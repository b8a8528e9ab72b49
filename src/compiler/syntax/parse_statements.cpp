#include "compiler/syntax/parser.hpp"

namespace migoi::compiler {

using ast::Stmt;
using Kind = Stmt::Kind;

Stmt Parser::block() {
    Stmt result{.kind = Kind::block, .span = peek().span};
    expect("{");
    while (!at_block_end()) result.bodies.push_back(guarded_statement());
    result.bodies.shrink_to_fit();
    close_block(result.span);
    result.span = result.span.to(previous());
    return result;
}

Stmt Parser::guarded_statement() {
    const std::size_t start = at_;
    const Span span = peek().span;
    std::vector<std::string> comments = comments_before();
    try {
        Stmt result = statement();
        result.comments = boxed_if_any({std::move(comments), comment_after()});
        return result;
    } catch (const Abandoned&) {
        skip_broken(start);
        return {.kind = Kind::invalid, .span = span};
    }
}

Stmt Parser::statement() {
    const Nested nested(*this);
    std::string was = attributes();
    ast::Name label;
    if (is_name() && is(":", 1)) {
        label = name("a label");
        advance();
    }
    const Span start = peek().span;
    Stmt result = unlabelled_statement();
    result.span = start.to(previous());
    if (!result.variables.empty()) result.variables[0].was = std::move(was);
    if (label.text.empty()) return result;
    if (result.kind == Kind::break_out || result.kind == Kind::continue_loop) {
        diagnostics_.error(Code::expected, label.span, "a label goes before a loop or a wait");
    } else {
        result.label = std::move(label);
    }
    return result;
}

Stmt Parser::unlabelled_statement() {
    if (is("{")) return block();
    if (accept(";")) return {.kind = Kind::block};
    if (is("if")) return if_statement();
    if (is("for")) return for_statement();
    if (is("switch")) return switch_statement();
    if (is("break") || is("continue") || is("return") || is("goto")) return jump();
    if (accept("while")) {
        Stmt loop{.kind = Kind::while_loop};
        loop.expressions.push_back(condition());
        loop.bodies.push_back(statement());
        return loop;
    }
    if (auto contextual = contextual_statement()) return std::move(*contextual);
    reject_foreign_statement();
    Stmt result = simple_statement();
    expect_semicolon();
    return result;
}

std::optional<Stmt> Parser::contextual_statement() {
    if (is("stop") && is(";", 1)) {
        at_ += 2;
        return Stmt{.kind = Kind::stop};
    }
    if ((is("race") || is("sync")) && is("{", 1)) {
        const Kind kind = advance().text == "race" ? Kind::race : Kind::sync;
        return Stmt{.kind = kind, .bodies = block().bodies};
    }
    Stmt result;
    if (is("defer") && (is("{", 1) || is_name(1))) {
        advance();
        result.kind = Kind::defer;
    } else if (is("every") && is("(", 1) && after_brackets(1) != 0 && !is(";", after_brackets(1)) &&
               !is(".", after_brackets(1))) {
        at_ += 2;
        result.kind = Kind::every;
        result.expressions.push_back(expression());
        result.flag = accept("seconds") || accept("second");
        if (!result.flag && !accept("frames") && !accept("frame")) fail_expected("`frames` or `seconds`");
        expect(")");
    } else {
        return std::nullopt;
    }
    result.bodies.push_back(statement());
    return result;
}

void Parser::reject_foreign_statement() {
    const Span span = peek().span;
    if (is("foreach") && is("(", 1) && is_name(3)) fail_foreign(span, "`foreach`", "write `for (var x in xs)`");
    if (is("do") && is("{", 1)) fail_foreign(span, "`do`", "write `while (true)` and `break` at its end");
    if (is("yield") && (is(";", 1) || is("return", 1))) fail_foreign(span, "`yield`", "write `wait;`");
    if ((is("let") || is("auto") || is("local")) && is_name(1) && is("=", 2))
        fail_foreign(span, fmt::format("`{}`", peek().text), "write `var`");
    if ((is("enter") || is("exit")) && is("{", 1))
        fail_foreign(span, fmt::format("`{}` here", peek().text), "it belongs directly in a state");
}

bool Parser::at_variables() const {
    if (is("var") || is("const")) return true;
    const std::size_t after = after_type(0);
    if (after == 0 || !is_name(after) || peek(after).starts_line || is("start") || is("spawn")) return false;
    return is("=", after + 1) || is(";", after + 1) || is(",", after + 1) || is("[", after + 1) ||
           peek(after + 1).starts_line;
}

Stmt Parser::simple_statement() {
    Stmt result{.kind = Kind::variables, .span = peek().span};
    if (is("var") && is("(", 1)) {
        at_ += 2;
        result.kind = Kind::destructure;
        do {
            result.variables.push_back({.name = name("a name")});
        } while (accept(","));
        expect(")");
        expect("=");
        result.expressions.push_back(expression());
    } else if (at_variables()) {
        result.variables = variables();
    } else {
        result.kind = Kind::expression;
        result.expressions.push_back(expression());
    }
    result.span = result.span.to(previous());
    return result;
}

ast::Expr Parser::condition() {
    expect("(");
    ast::Expr result = expression();
    expect(")");
    return result;
}

Stmt Parser::if_statement() {
    Stmt result{.kind = Kind::if_else};
    while (accept("if")) {
        result.expressions.push_back(condition());
        result.bodies.push_back(statement());
        if (!accept("else")) return result;
    }
    result.bodies.push_back(statement());
    return result;
}

Stmt Parser::for_statement() {
    advance();
    expect("(");
    Stmt result{.kind = Kind::for_loop};
    const std::size_t after = is("var") ? 1 : after_type(0);
    if (is_name() && is("in", 1))
        fail_foreign(peek().span, "loop variable without `var`", fmt::format("write `var {}`", peek().text));
    if (after != 0 && is_name(after) && is(":", after + 1))
        fail_foreign(peek(after + 1).span, "`:` in a loop", "write `in`");
    if (after != 0 && is_name(after) && is("in", after + 1)) {
        auto declared = accept("var") ? std::nullopt : std::optional(type());
        result.variables.push_back({.name = name("a name"), .type = std::move(declared)});
        advance();
        result.expressions.push_back(expression());
        result.kind = accept("..") ? Kind::for_range : Kind::for_each;
        if (result.kind == Kind::for_range) result.expressions.push_back(expression());
    } else {
        result.bodies.push_back(is(";") ? Stmt{.kind = Kind::block, .span = peek().span} : simple_statement());
        expect(";");
        if (!is(";")) result.expressions.push_back(expression());
        expect(";");
        Stmt& step = result.bodies.emplace_back(Stmt{.kind = Kind::block, .span = peek().span});
        while (!is(")") && (step.bodies.empty() || accept(","))) step.bodies.push_back(simple_statement());
    }
    expect(")");
    result.bodies.push_back(statement());
    return result;
}

Stmt Parser::switch_statement() {
    advance();
    Stmt result{.kind = Kind::switch_on};
    result.expressions.push_back(condition());
    const Span open = peek().span;
    expect("{");
    while (!at_block_end()) result.bodies.push_back(switch_case());
    close_block(open);
    return result;
}

Stmt Parser::switch_case() {
    Stmt result{.kind = Kind::switch_case, .span = peek().span, .comments = boxed_if_any({comments_before(), {}})};
    const auto at_case = [&] { return is("case") || (is("default") && is(":", 1)); };
    if (!at_case()) fail_expected("`case` or `default`");
    const bool is_default = advance().text == "default";
    if (!is_default && is(":")) fail_expected("a value");
    result.expressions = list(":");
    if (at_case())
        fail_foreign(result.span, "fall-through",
                     "list the values together, as in `case 1, 2:`, or write `{}` for no action");
    Stmt& body = result.bodies.emplace_back(Stmt{.kind = Kind::block, .span = peek().span});
    while (!at_block_end() && !at_case()) body.bodies.push_back(guarded_statement());
    body.span = body.span.to(previous());
    if (body.bodies.size() == 1 && body.bodies[0].kind == Kind::block) body = Stmt(std::move(body.bodies[0]));
    return result;
}

Stmt Parser::jump() {
    const std::string_view keyword = advance().text;
    Stmt result;
    if (keyword == "return") {
        result.kind = Kind::return_from;
        if (!is(";") && !is("}")) result.expressions.push_back(expression());
    } else if (keyword == "goto") {
        result.kind = Kind::go;
        result.flag = (is_name(1) || (is("(", 1) && !is(")", 2))) && accept("next");
        result.expressions.push_back(expression());
    } else {
        result.kind = keyword == "break" ? Kind::break_out : Kind::continue_loop;
        if (is_name() && !peek().starts_line) result.label = name("a label");
    }
    expect_semicolon();
    return result;
}

}  // namespace migoi::compiler
