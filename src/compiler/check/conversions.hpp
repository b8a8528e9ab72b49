// Implicit conversions, and how literals take the type that their context needs.
#pragma once
#include "compiler/ir/build.hpp"
#include "compiler/syntax/diagnostics.hpp"

namespace migoi::compiler {

/// How far a conversion stretches a value; overloads prefer the least. Nothing if it is not implicit.
using Cost = std::optional<int>;

class Conversions {
public:
    Conversions(const ir::Builder& build, Diagnostics& diagnostics) : build_(build), diagnostics_(diagnostics) {}

    [[nodiscard]] Cost cost(const ir::Expr& value, const ir::Type* to) const;
    /// Reports a value that does not convert, and then gives an error.
    [[nodiscard]] ir::Expr coerce(ir::Expr value, const ir::Type* to) const;
    /// Like `coerce` for a conversion that has a `cost`, but a literal stays flexible.
    [[nodiscard]] ir::Expr adapt(ir::Expr value, const ir::Type* to) const;
    /// For a value that has no context: a literal takes its own type, and a storage type becomes `int`.
    [[nodiscard]] ir::Expr settle(ir::Expr value) const;

    /// The type that `settle` would give. Null if the value has none of its own.
    [[nodiscard]] const ir::Type* natural_type(const ir::Expr& value) const;
    /// The nearest type that all of the values convert to, or null.
    [[nodiscard]] const ir::Type* common_type(std::span<const ir::Expr> values) const;
    /// For messages.
    [[nodiscard]] std::string type_text(const ir::Expr& value) const;

    [[nodiscard]] ir::Expr error(Span span) const;

private:
    [[nodiscard]] Cost list_cost(const ir::Expr& list, const ir::Type* to) const;
    [[nodiscard]] Cost number_cost(const ir::Expr& value, const ir::Type* to) const;
    [[nodiscard]] ir::Expr adapt_list(ir::Expr list, const ir::Type* to) const;
    [[nodiscard]] ir::Expr retyped(ir::Expr literal, const ir::Type* to) const;
    [[nodiscard]] std::string advice(const ir::Expr& value, const ir::Type* to) const;

    ir::Builder build_;
    Diagnostics& diagnostics_;
};

/// `[a, b]`, or with `flag` `(a, b)`, before it has met its context.
inline bool is_open_list(const ir::Expr& value) { return value.is_flexible && value.is(ir::Expr::Kind::aggregate); }

/// `digits` is a finite number.
ir::Expr real_literal(const ir::Type* type, const std::string& digits);

/// Makes `choice` of a condition and two values of the same type.
ir::Expr conditional(std::vector<ir::Expr> operands);

}  // namespace migoi::compiler
