#include "compiler/syntax/parser.hpp"

namespace migoi::compiler {

/// How far ahead the token after the type at `ahead` is, or 0 if nothing there has the shape of a type.
std::size_t Parser::after_type(std::size_t ahead) const {
    if (is("(", ahead)) {
        ahead = after_brackets(ahead);
    } else if (!is_name(ahead)) {
        return 0;
    } else if (is("<", ++ahead)) {
        int depth = 0;
        do {
            depth += static_cast<int>(is("<", ahead)) - static_cast<int>(is(">", ahead));
            const bool fits = is_name(ahead) || is("<", ahead) || is(">", ahead) || is(",", ahead);
            ahead = is("[", ahead) || is("(", ahead) ? after_brackets(ahead) : (fits ? ahead + 1 : 0);
        } while (ahead != 0 && depth > 0);
    }
    while (ahead != 0 && is("[", ahead)) ahead = after_brackets(ahead);
    return ahead;
}

ast::TypeName Parser::type() {
    const Nested nested(*this);
    ast::TypeName result{.span = peek().span};
    const bool is_tuple = accept("(");
    if (!is_tuple) result.name = name("a type");
    if (is_tuple || accept("<")) {
        do {
            result.arguments.push_back(type());
        } while (accept(","));
        expect(is_tuple ? ")" : ">");
    }
    while (accept("[")) {
        if (result.dimensions.size() == max_nesting) fail_expected("fewer dimensions");
        result.dimensions.push_back(is("]") ? std::nullopt : std::optional(expression()));
        expect("]");
    }
    result.span = result.span.to(previous());
    return result;
}

void Parser::declarators(const std::optional<ast::TypeName>& type, bool is_const, std::vector<ast::Variable>& out) {
    do {
        ast::Variable variable{.name = name("a name"), .type = type, .is_const = is_const};
        if (is("["))
            fail_foreign(peek().span, "brackets after a name",
                         fmt::format("put them on the type, as in `int[4] {}`", variable.name.text));
        if (accept("=")) variable.value = expression();
        out.push_back(std::move(variable));
    } while (accept(","));
}

/// `var a = 1`, `const b = 2`, `const int c = 3` or `int d, e = 4`.
std::vector<ast::Variable> Parser::variables() {
    const bool is_const = accept("const");
    const bool is_inferred = accept("var") || (is_const && (is("=", 1) || is(";", 1)));
    std::vector<ast::Variable> declared;
    declarators(is_inferred ? std::nullopt : std::optional(type()), is_const, declared);
    return declared;
}

}  // namespace migoi::compiler
