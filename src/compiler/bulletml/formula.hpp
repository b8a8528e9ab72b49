// BulletML's arithmetic, as script expressions that compute in double throughout.
#pragma once
#include <cstdint>
#include <optional>
#include <string>

namespace migoi::compiler::bulletml {

struct Formula {
    /// How tightly the outermost operation binds.
    enum class Level : std::uint8_t { sum, product, negation, operand };

    std::string code = "0";  ///< Of type `double`, unless it is a literal.
    Level level = Level::operand;
    std::optional<double> literal = 0;
    int parameters = 0;  ///< The highest `n` of any `$n` in it.
};

Formula number(double value);

/// `code` is a name, a member or a call, of type `double`.
Formula operand(std::string code);

/// `$n`, from 1.
Formula parameter(int n);

Formula negated(const Formula& formula);

/// `operation` is one of `+ - * / %`.
Formula combined(const Formula& left, char operation, const Formula& right);

/// An expression of type `int`: the value truncated toward zero, and no less than `least`.
std::string whole(const Formula& formula, std::optional<int> least = std::nullopt);

}  // namespace migoi::compiler::bulletml
