#include <algorithm>
#include <array>

#include "compiler/syntax/parser.hpp"

namespace migoi::compiler {
namespace {

using ast::Expr;
using Kind = Expr::Kind;
using TokenKind = Token::Kind;

/// C#'s, from the loosest. 0 is no binary operator.
int precedence_of(std::string_view text) {
    static constexpr std::array<std::array<std::string_view, 6>, 11> levels{{
        {"??"},
        {"||"},
        {"&&"},
        {"|"},
        {"^"},
        {"&"},
        {"==", "!="},
        {"<", ">", "<=", ">=", "as", "is"},
        {"<<", ">>"},
        {"+", "-"},
        {"*", "/", "%"},
    }};
    const auto* level =
        std::ranges::find_if(levels, [&](const auto& names) { return std::ranges::find(names, text) != names.end(); });
    return text.empty() || level == levels.end() ? 0 : static_cast<int>(level - levels.begin()) + 1;
}

bool is_assignment(std::string_view text) { return text.ends_with('=') && precedence_of(text) == 0; }

template <class... Operands>
std::vector<Expr> several(Operands&&... operands) {
    std::vector<Expr> all;
    all.reserve(sizeof...(operands));
    (all.push_back(std::forward<Operands>(operands)), ...);
    return all;
}

}  // namespace

Expr Parser::node(Kind kind, Span start, std::vector<Expr> operands, ast::Name name) {
    operands.shrink_to_fit();
    Expr result{.kind = kind, .span = start.to(previous()), .name = std::move(name), .operands = std::move(operands)};
    for (const Expr& operand : result.operands) result.height = std::max(result.height, operand.height + 1);
    if (result.height <= max_expression_height) return result;
    diagnostics_
        .error(Code::too_deep, previous(), "this expression has more than {} operations in a row",
               max_expression_height)
        .help("split it over several statements");
    throw Abandoned{};
}

std::string Parser::peek_operator() const {
    if (peek().kind != TokenKind::symbol && !is("as") && !is("is")) return {};
    std::string text(peek().text);
    const auto touches = [&](std::size_t ahead) { return peek(ahead).span.begin == peek(ahead - 1).span.end; };
    if (text == ">" && is(">", 1) && touches(1)) text += '>';
    if (text[0] == '>' && is("=", text.size()) && touches(text.size())) text += '=';
    return text;
}

ast::Name Parser::take_operator(const std::string& text) {
    const Span start = peek().span;
    at_ += text[0] == '>' ? text.size() : 1;
    return {text, start.to(previous())};
}

Expr Parser::expression() {
    const Nested nested(*this);
    Expr target = conditional();
    const std::string text = peek_operator();
    if (!is_assignment(text)) return target;
    ast::Name op = take_operator(text);
    const Span start = target.span;
    return node(Kind::assignment, start, several(std::move(target), expression()), std::move(op));
}

Expr Parser::conditional() {
    Expr test = binary(1);
    if (is("?") && is(".", 1))
        fail_foreign(peek().span.to(peek(1).span), "`?.`", "test the handle against `null` first");
    if (!accept("?")) return test;
    Expr if_true = expression();
    expect(":");
    const Span start = test.span;
    return node(Kind::conditional, start, several(std::move(test), std::move(if_true), expression()));
}

Expr Parser::binary(int lowest_precedence) {
    Expr left = unary();
    for (std::string text = peek_operator(); precedence_of(text) >= lowest_precedence; text = peek_operator()) {
        ast::Name op = take_operator(text);
        const Span start = left.span;
        if (text == "as" || text == "is") {
            ast::Name model = name("a model's name");
            left = node(Kind::cast, start, several(std::move(left)), std::move(model));
            left.flag = text == "is";
        } else {
            Expr right = binary(precedence_of(text) + 1);
            left = node(Kind::binary, start, several(std::move(left), std::move(right)), std::move(op));
        }
    }
    return left;
}

Expr Parser::unary() {
    const bool is_step = is("++") || is("--");
    if (!is_step && !is("-") && !is("+") && !is("!") && !is("~")) return postfix();
    const Nested nested(*this);
    ast::Name op = take_operator(peek_operator());
    const Span start = op.span;
    Expr result = node(is_step ? Kind::increment : Kind::unary, start, several(unary()), std::move(op));
    result.flag = is_step;
    return result;
}

Expr Parser::postfix() {
    Expr result = primary();
    const Span start = result.span;
    while (true) {
        if (accept(".")) {
            ast::Name member = name("a member's name");
            result = node(Kind::member, start, several(std::move(result)), std::move(member));
        } else if (accept("[")) {
            Expr index = expression();
            if (is(",")) fail_foreign(peek().span, "`[x, y]`", "index twice, as in `grid[y][x]`");
            expect("]");
            result = node(Kind::index, start, several(std::move(result), std::move(index)));
        } else if (accept("(")) {
            std::vector<Expr> operands = list(")");
            operands.insert(operands.begin(), std::move(result));
            result = node(Kind::call, start, std::move(operands));
        } else if ((is("++") || is("--")) && !peek().starts_line) {
            ast::Name op = take_operator(peek_operator());
            result = node(Kind::increment, start, several(std::move(result)), std::move(op));
        } else {
            return result;
        }
    }
}

std::vector<Expr> Parser::list(std::string_view close) {
    std::vector<Expr> items;
    while (!is(close)) {
        if ((is("ref") || is("out") || is("inout")) && is_name(1))
            fail_foreign(peek().span, "mark on arguments", "an `inout` parameter is unmarked at the call");
        items.push_back(expression());
        if (!accept(",")) break;
    }
    expect(close);
    return items;
}

Expr Parser::primary() {
    const Span start = peek().span;
    if (is("wait")) return wait();
    if (is_name()) return word();
    if (is("(")) return parenthesised();
    if (peek().kind == TokenKind::string_begin) return string();
    if (accept("[")) return node(Kind::array, start, list("]"));
    if (accept("#")) return node(Kind::id, start, {}, plain_string("a string after `#`"));
    if (is("{"))
        fail_foreign(start, "bare `{…}` values", "write an array as `[1, 2]`, and a struct as `Name{field: 1}`");
    return literal();
}

Expr Parser::literal() {
    const Token& token = peek();
    Expr result{.span = token.span,
                .name = {token.value, token.span},
                .integer = token.integer,
                .suffix = token.suffix,
                .flag = is("true")};
    if (token.kind == TokenKind::integer) result.kind = Kind::integer;
    if (token.kind == TokenKind::real) result.kind = Kind::real;
    if (is("true") || is("false")) result.kind = Kind::boolean;
    if (is("null")) result.kind = Kind::null;
    if (result.kind == Kind::invalid) fail_expected("an expression");
    advance();
    return result;
}

Expr Parser::word() {
    const Span start = peek().span;
    // `start` and `spawn` are plain names where the next word can follow an operand.
    const bool follows_operand = is("as", 1) || is("is", 1) || is("frames", 1) || is("seconds", 1) || is("on", 1);
    const bool leads_word = is_name(1) && (!follows_operand || is("(", 2) || is(".", 2) || is("{", 2));
    if (leads_word && is("new"))
        fail_foreign(start, "`new`",
                     "write `Name{field: 1}` for a struct, `spawn Name{}` for a model, or `[]` for an array");
    if (leads_word && is("await")) fail_foreign(start, "`await`", "write `wait`");
    if (leads_word && accept("spawn")) return node(Kind::spawn, start, several(object()));
    if (leads_word && accept("start")) {
        const Nested nested(*this);
        const bool is_detached = is_name(1) && accept("detached");
        Expr result = node(Kind::start, start, several(postfix()));
        result.flag = is_detached;
        return result;
    }
    if (is("{", 1) && !(peek(1).starts_line && !is(":", 3) && !is("}", 2))) return object();
    return node(Kind::name, start, {}, name("a name"));
}

Expr Parser::parenthesised() {
    const Span start = advance().span;
    if ((is("int") || is("float") || is("double") || is("uint")) && is(")", 1)) {
        fail_foreign(start.to(peek(1).span), "C-style casts", fmt::format("write `{}(x)`", peek().text));
    }
    if (is(")")) fail_expected("an expression");
    std::vector<Expr> items = list(")");
    if (items.size() > 1) return node(Kind::tuple, start, std::move(items));
    items[0].span = start.to(previous());
    return std::move(items[0]);
}

Expr Parser::string() {
    const Span start = advance().span;
    std::vector<Expr> parts;
    while (peek().kind != TokenKind::string_end) {
        const Token& token = advance();
        if (token.kind == TokenKind::string_text) {
            parts.push_back(node(Kind::text, token.span, {}, {token.value, token.span}));
            continue;
        }
        Expr hole = node(Kind::hole, token.span, several(expression()));
        hole.flag = peek().kind == TokenKind::hole_decimals;
        if (hole.flag) hole.integer = advance().integer;
        if (peek().kind != TokenKind::hole_end) fail_expected("`}`, or decimals such as `:.2`");
        advance();
        parts.push_back(std::move(hole));
    }
    advance();
    return node(Kind::string, start, std::move(parts));
}

ast::Name Parser::plain_string(std::string_view what) {
    if (peek().kind != TokenKind::string_begin) fail_expected(what);
    const Span start = advance().span;
    std::string text = peek().kind == TokenKind::string_text ? advance().value : "";
    if (peek().kind != TokenKind::string_end) fail_expected("plain text");
    return {std::move(text), start.to(advance().span)};
}

Expr Parser::object() {
    ast::Name type = name("a type");
    const Span start = type.span;
    if (!is("{")) fail_expected(fmt::format("`{{`, as in `{}{{}}`", type.text));
    advance();
    std::vector<ast::Name> fields;
    std::vector<Expr> values;
    while (!is("}")) {
        if (!is_name() || !is(":", 1)) fail_expected("a field, as in `name: value`");
        fields.push_back(name("a field"));
        advance();
        values.push_back(expression());
        if (!accept(",")) break;
    }
    expect("}");
    Expr result = node(Kind::object, start, std::move(values), std::move(type));
    result.fields = std::move(fields);
    return result;
}

Expr Parser::wait() {
    const Span start = advance().span;
    if (is(";") || is("}")) return node(Kind::wait_frames, start, {});
    const bool until_is_a_name = is(";", 1) || ((is("frames", 1) || is("seconds", 1)) && is(";", 2));
    if (!until_is_a_name && accept("until")) return node(Kind::wait_until, start, several(expression()));
    std::vector<Expr> operands = several(expression());
    if (accept("frames") || accept("frame")) return node(Kind::wait_frames, start, std::move(operands));
    if (accept("seconds") || accept("second")) return node(Kind::wait_seconds, start, std::move(operands));
    std::vector<ast::Name> clauses;
    if (accept("on")) {
        clauses.push_back({"on", previous()});
        operands.push_back(expression());
    }
    if (accept("if")) {
        clauses.push_back({"if", previous()});
        operands.push_back(condition());
    }
    Expr result = node(Kind::wait_for, start, std::move(operands));
    result.fields = std::move(clauses);
    return result;
}

}  // namespace migoi::compiler
