#include "compiler/shot/write_formula.hpp"

#include <algorithm>
#include <array>

#include "core/number_text.hpp"

namespace migoi::compiler::shot {
namespace {

// clang-format off
constexpr auto math_functions = std::to_array<MathFunction>({
    {"abs"}, {"sign"}, {"floor"}, {"ceil"}, {"trunc"}, {"round"}, {"fract"}, {"saturate"}, {"square"}, {"sqrt"},
    {"exp"}, {"log"}, {"log2"}, {"log10"}, {"sin"}, {"cos"}, {"tan"}, {"asin"}, {"acos"}, {"atan"}, {"radians"},
    {"degrees"}, {"wrap_angle"}, {"min", 2}, {"max", 2}, {"mod", 2}, {"pow", 2}, {"hypot", 2}, {"atan2", 2},
    {"angle_difference", 2}, {"clamp", 3}, {"lerp", 3}, {"inverse_lerp", 3}, {"smoothstep", 3}, {"move_toward", 3},
    {"lerp_angle", 3}, {"turn_toward", 3}, {"remap", 5},
});
// clang-format on

namespace precedence {
constexpr int either = 1;
constexpr int both = 2;
constexpr int comparison = 3;
constexpr int sum = 4;
constexpr int product = 5;
constexpr int prefix = 6;
constexpr int operand = 7;
}  // namespace precedence

int precedence_of(const Formula& formula) {
    const std::string& sign = formula.name.text;
    if (formula.kind != Formula::Kind::operation) return precedence::operand;
    if (formula.operands.size() == 1) return precedence::prefix;
    if (sign == "||") return precedence::either;
    if (sign == "&&") return precedence::both;
    if (sign == "+" || sign == "-") return precedence::sum;
    return sign == "*" || sign == "/" || sign == "%" ? precedence::product : precedence::comparison;
}

bool is_condition(const Formula& formula) {
    return precedence_of(formula) <= precedence::comparison || formula.name.text == "!";
}

}  // namespace

std::span<const MathFunction> all_math_functions() { return math_functions; }

std::string count_of_numbers(std::size_t count) {
    return count == 0 ? "no numbers" : (count == 1 ? "one number" : fmt::format("{} numbers", count));
}

std::string FormulaWriter::number(const Formula& formula) {
    switch (formula.kind) {
        case Formula::Kind::number: return core::real_text(formula.value, true) + 'f';
        case Formula::Kind::function: return function(formula);
        case Formula::Kind::operation:
            return is_condition(formula) ? "float(" + operation(formula) + ")" : operation(formula);
        default: return variables_.read(formula, line_);
    }
}

std::string FormulaWriter::condition(const Formula& formula) {
    return is_condition(formula) ? operation(formula) : number(formula) + " != 0";
}

std::string FormulaWriter::operand(const Formula& formula, bool as_condition, int loosest) {
    int own = precedence_of(formula);
    if (as_condition != is_condition(formula)) own = as_condition ? precedence::comparison : precedence::operand;
    const std::string code = as_condition ? condition(formula) : number(formula);
    return own > loosest ? code : "(" + code + ")";
}

std::string FormulaWriter::operation(const Formula& formula) {
    const std::string& sign = formula.name.text;
    const int own = precedence_of(formula);
    if (own == precedence::prefix) return sign + operand(formula.operands[0], sign == "!", own);
    const bool is_logic = own < precedence::comparison;
    const std::string left = operand(formula.operands[0], is_logic, own - 1);
    return fmt::format("{} {} {}", left, sign, operand(formula.operands[1], is_logic, own));
}

std::string FormulaWriter::function(const Formula& formula) {
    const Name& name = formula.name;
    std::string arguments;
    for (const Formula& argument : formula.operands) arguments += (arguments.empty() ? "" : ", ") + number(argument);
    const auto found = std::ranges::find(math_functions, key_of(name), &MathFunction::name);
    if (found != math_functions.end() && found->numbers == formula.operands.size())
        return fmt::format("{}({})", found->name, arguments);
    if (found != math_functions.end()) {
        scope_.reporter().error(name.span, fmt::format("`{}` takes {}", found->name, count_of_numbers(found->numbers)));
        return "0f";
    }
    std::vector<std::string> names;
    names.reserve(math_functions.size());
    for (const MathFunction& each : math_functions) names.emplace_back(each.name);
    Diagnostic& error = scope_.reporter().error(name.span, fmt::format("`{}` is not a math function", name.text));
    if (key_of(name).starts_with("rand")) {
        error.help("`rand`, without brackets, is a new number from 0 to 1 each time");
    } else {
        error.help("to multiply, write `*`; to run a pattern or a script's function, write a `call` line")
            .suggest(name.text, names);
    }
    return "0f";
}

}  // namespace migoi::compiler::shot
