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

/// `var a = 1`, `const b = 2`, `const int c = 3` or `int d, e = 4`.
std::vector<ast::Variable> Parser::variables() {
    const bool is_const = accept("const");
    const bool is_inferred = accept("var") || (is_const && (is("=", 1) || is(";", 1)));
    const std::size_t type_start = at_;
    const std::optional<ast::TypeName> shared_type = is_inferred ? std::nullopt : std::optional(type());
    const std::size_t type_tokens = at_ - type_start;
    std::vector<ast::Variable> declared;
    do {
        if (!declared.empty()) count_repeated(type_tokens);
        ast::Variable variable{.name = name("a name"), .type = shared_type, .is_const = is_const};
        if (is("["))
            fail_foreign(peek().span, "brackets after a name",
                         fmt::format("put them on the type, as in `int[4] {}`", variable.name.text));
        if (accept("=")) variable.value = expression();
        declared.push_back(std::move(variable));
    } while (accept(","));
    return declared;
}

/// Each variable of a list has its own copy of the type, so a short file could make a huge tree.
void Parser::count_repeated(std::size_t tokens) {
    repeated_tokens_ += tokens;
    if (repeated_tokens_ <= max_tokens) return;
    diagnostics_.error(Code::too_large, peek().span,
                       "with a type written out for each variable, this file has more than {} words, numbers and signs",
                       max_tokens);
    throw Abandoned{};
}

}  // namespace migoi::compiler
