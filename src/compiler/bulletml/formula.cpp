#include "compiler/bulletml/formula.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace migoi::compiler::bulletml {
namespace {

using Level = Formula::Level;

std::string bracketed_if(bool is_needed, const std::string& code) { return is_needed ? "(" + code + ")" : code; }

}  // namespace

Formula number(double value) { return {fmt::format("{}", value == 0 ? 0 : value), Level::operand, value}; }

Formula operand(std::string code) { return {std::move(code), Level::operand, std::nullopt}; }

Formula parameter(int n) { return {fmt::format("p{}", n), Level::operand, std::nullopt, n}; }

Formula negated(const Formula& formula) {
    if (formula.literal) return number(-*formula.literal);
    return {"-" + bracketed_if(formula.level != Level::operand, formula.code), Level::negation, std::nullopt,
            formula.parameters};
}

Formula combined(const Formula& left, char operation, const Formula& right) {
    const Level level = operation == '+' || operation == '-' ? Level::sum : Level::product;
    // Between themselves, two literals would be `int` or `float`.
    const std::string first =
        left.literal && right.literal ? "double(" + left.code + ")" : bracketed_if(left.level < level, left.code);
    return {fmt::format("{} {} {}", first, operation, bracketed_if(right.level <= level, right.code)), level,
            std::nullopt, std::max(left.parameters, right.parameters)};
}

std::string whole(const Formula& formula, std::optional<int> least) {
    if (formula.literal) {
        const double lowest = least.value_or(-INT32_MAX);
        return std::to_string(static_cast<int>(std::clamp(*formula.literal, lowest, double{INT32_MAX})));
    }
    return least ? fmt::format("max(int({}), {})", formula.code, *least) : fmt::format("int({})", formula.code);
}

}  // namespace migoi::compiler::bulletml
