// Formulas as script expressions that compute in `float`.
#pragma once
#include "compiler/shot/variables.hpp"

namespace migoi::compiler::shot {

class FormulaWriter {
public:
    FormulaWriter(Variables& variables, FileScope& scope, std::uint32_t line)
        : variables_(variables), scope_(scope), line_(line) {}

    std::string number(const Formula& formula);
    std::string condition(const Formula& formula);

private:
    /// An operand that is itself an operation is bracketed unless its precedence is above `loosest`.
    std::string operand(const Formula& formula, bool as_condition, int loosest);
    std::string operation(const Formula& formula);
    std::string function(const Formula& formula);

    Variables& variables_;
    FileScope& scope_;
    std::uint32_t line_;
};

struct MathFunction {
    std::string_view name;
    std::size_t numbers = 1;
};

/// Those that a formula may call.
std::span<const MathFunction> all_math_functions();

/// As in "takes 2 numbers".
std::string count_of_numbers(std::size_t count);

}  // namespace migoi::compiler::shot
