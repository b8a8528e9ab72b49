// The extra precision and the polynomials that trigonometry.hpp and exponential.hpp share.
#pragma once

namespace migoi::detail::math {

/// The unevaluated sum `high + low`, which carries about twice the precision of a double.
struct Wide {
    double high, low;
};

constexpr double narrow(Wide x) { return x.high + x.low; }

/// Exact if `|a| >= |b|`, or if `a` is a multiple of the last place of `b`.
constexpr Wide exact_sum(double a, double b) {
    const double sum = a + b;
    return {sum, b - (sum - a)};
}

/// Two halves of 26 bits, whose products are exact. For `|x| < 2^996`.
constexpr Wide split(double x) {
    const double spread = x * (0x1p27 + 1);
    const double high = spread - (spread - x);
    return {high, x - high};
}

/// Exact barring overflow and underflow.
constexpr Wide exact_product(double a, double b) {
    const Wide x = split(a);
    const Wide y = split(b);
    const double product = a * b;
    return {product, (x.high * y.high - product) + x.high * y.low + x.low * y.high + x.low * y.low};
}

/// Each `low` must be negligible beside its `high`, as it is in the result of `exact_sum`.
constexpr Wide multiply(Wide a, Wide b) {
    const Wide product = exact_product(a.high, b.high);
    return {product.high, product.low + (a.high * b.low + a.low * b.high)};
}

/// Each `low` must be negligible beside its `high`.
constexpr Wide divide(Wide a, Wide b) {
    const double quotient = a.high / b.high;
    const Wide back = exact_product(quotient, b.high);
    return {quotient, ((a.high - back.high) - back.low + a.low - quotient * b.low) / b.high};
}

/// Rounds without a branch or a conversion: adding 1.5 * 2^52 leaves no room for a fraction. For `|x| < 2^51`.
constexpr double nearest_whole(double x) { return (x + 0x1.8p52) - 0x1.8p52; }

/// `c0 + c1 x + c2 x^2 + ...`, two terms a step to halve the chain of dependent operations.
/// Callers' coefficients interpolate the function they name at the Chebyshev nodes of its range (mpmath's `chebyfit`).
constexpr double polynomial(double, double c0) { return c0; }
constexpr double polynomial(double x, double c0, double c1) { return c0 + c1 * x; }
template <class... Rest>
constexpr double polynomial(double x, double c0, double c1, double c2, Rest... rest) {
    return (c0 + c1 * x) + (x * x) * polynomial(x, c2, rest...);
}

}  // namespace migoi::detail::math
