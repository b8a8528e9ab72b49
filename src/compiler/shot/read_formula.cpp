#include "compiler/shot/read_formula.hpp"

#include <algorithm>
#include <array>

#include "compiler/pattern/limits.hpp"
#include "core/number_text.hpp"

namespace migoi::compiler::shot {
namespace {

using pattern::deepest_brackets;

/// From the loosest to the tightest.
enum class Binding : std::uint8_t { either, both, denial, comparison, sum, product, operand };

struct Operator {
    std::string_view typed;
    std::string_view in_scripts;
    Binding binding;
};

constexpr auto operators = std::to_array<Operator>({
    {"or", "||", Binding::either},
    {"||", "||", Binding::either},
    {"and", "&&", Binding::both},
    {"&&", "&&", Binding::both},
    {"=", "==", Binding::comparison},
    {"==", "==", Binding::comparison},
    {"!=", "!=", Binding::comparison},
    {"<>", "!=", Binding::comparison},
    {"<", "<", Binding::comparison},
    {"<=", "<=", Binding::comparison},
    {">", ">", Binding::comparison},
    {">=", ">=", Binding::comparison},
    {"+", "+", Binding::sum},
    {"-", "-", Binding::sum},
    {"*", "*", Binding::product},
    {"/", "/", Binding::product},
    {"%", "%", Binding::product},
});

class FormulaReader {
public:
    explicit FormulaReader(Line& line) : line_(line) {}

    Formula read(Binding binding) {
        if (binding == Binding::operand) return operand();
        if (binding == Binding::denial && line_.is("not")) return prefixed("!", binding);
        const auto tighter = static_cast<Binding>(static_cast<int>(binding) + 1);
        Formula left = read(tighter);
        while (const Operator* found = next_operator(binding)) {
            if (binding == Binding::sum && depth_ == 0) warn_of_missing_comma();
            Name sign{std::string(found->in_scripts), line_.advance().span};
            left = operation(std::move(sign), std::move(left), read(tighter));
            if (binding == Binding::comparison && next_operator(binding) != nullptr)
                line_.fail(line_.peek().name.span, "only two numbers can be compared at once",
                           "write `1 < a and a < 5`");
        }
        return left;
    }

private:
    [[nodiscard]] const Operator* next_operator(Binding binding) const {
        const auto found = std::ranges::find_if(
            operators, [&](const Operator& each) { return each.binding == binding && line_.is(each.typed); });
        return found != operators.end() ? &*found : nullptr;
    }

    /// In `vel 1 -2`, two numbers were probably meant.
    void warn_of_missing_comma() const {
        const Span sign = line_.peek().name.span;
        const bool leans_right =
            line_.previous().name.span.end < sign.begin && sign.end == line_.peek(1).name.span.begin;
        if (!line_.is("-") || !leans_right || line_.peek(1).kind == Token::Kind::end) return;
        line_.reporter()
            .warning(sign, "this subtracts, and gives one number")
            .help("for two numbers, put a comma before the minus; else put a space after it");
    }

    Formula nested(Binding binding) {
        if (++depth_ > deepest_brackets) {
            line_.fail(line_.previous().name.span,
                       fmt::format("brackets and signs nest over {} deep", deepest_brackets),
                       "split the formula up with `var`");
        }
        Formula inner = read(binding);
        --depth_;
        return inner;
    }

    Formula prefixed(std::string sign, Binding binding) {
        Formula result{Formula::Kind::operation, {std::move(sign), line_.advance().span}};
        result.operands.push_back(nested(binding));
        return result;
    }

    Formula operand() {
        if (line_.is("-") || line_.is("!")) return prefixed(line_.peek().name.text, Binding::operand);
        if (line_.accept("+")) return nested(Binding::operand);
        if (line_.peek().kind == Token::Kind::number) return number();
        if (line_.is("(")) return bracketed();
        if (line_.peek().kind != Token::Kind::word) line_.fail_expected("a number");
        return line_.is("(", 1) ? function() : read_variable(line_);
    }

    Formula number() {
        const Name& digits = line_.advance();
        double value = 0;
        if (!core::parse_real(digits.text.data(), digits.text.size(), true, value)) {
            const bool has_two_points = std::ranges::count(digits.text, '.') > 1;
            line_.fail(digits.span, has_two_points ? "this number has more than one point"
                                                   : "this number is too large, or too close to 0");
        }
        return {Formula::Kind::number, digits, {}, static_cast<float>(value)};
    }

    Formula bracketed() {
        const Span opening = line_.advance().span;
        Formula inner = nested(Binding::either);
        if (line_.is(","))
            line_.fail(opening, "a command's numbers stand without brackets around them", "write it as in `vel 1, 2`");
        close_bracket(opening);
        return inner;
    }

    Formula function() {
        Formula result{Formula::Kind::function, line_.advance()};
        const Span opening = line_.advance().span;
        for (bool has_more = !line_.is(")"); has_more; has_more = line_.accept(","))
            result.operands.push_back(nested(Binding::either));
        close_bracket(opening);
        return result;
    }

    void close_bracket(Span opening) {
        if (line_.is_over()) line_.fail(opening, "this bracket is never closed", "add a `)`");
        if (!line_.accept(")")) line_.fail_expected("a `)`, or a sign such as `+`,");
    }

    Line& line_;
    int depth_ = 0;
};

}  // namespace

Formula read_formula(Line& line) { return FormulaReader(line).read(Binding::either); }

Formula read_variable(Line& line) {
    const Name& first = line.word("the name of a variable");
    if (!line.accept(".")) return {Formula::Kind::variable, first};
    if (key_of(first) != "gl") {
        line.fail(first.span, "only `gl` can stand before a dot",
                  "the object's position is `x` and `y`, and its model's variables go by their own names");
    }
    return {Formula::Kind::global, line.word("the name of a script's variable")};
}

Formula operation(Name sign, Formula left, Formula right) {
    Formula result{Formula::Kind::operation, std::move(sign)};
    result.operands.push_back(std::move(left));
    result.operands.push_back(std::move(right));
    return result;
}

}  // namespace migoi::compiler::shot
