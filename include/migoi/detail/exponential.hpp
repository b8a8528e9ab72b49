#pragma once
#include <cstdint>

#include <migoi/detail/real.hpp>
#include <migoi/detail/wide.hpp>

// Special cases are those of C. Doubles are within 1 ulp. Floats are computed in double, and are within 0.51 ulp.
// The error before the last rounding is small enough that representable results, such as `pow(10, 3)` and
// `log10(1000)`, come out exact.

namespace migoi::detail::math {

/// The high part has 42 bits, so its product with any binary exponent is exact.
inline constexpr double ln2_high = 0x1.62e42fefa38p-1;
inline constexpr double ln2_low = 0x1.ef35793c7673p-45;
inline constexpr Wide log2_of_e = {0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56};
inline constexpr Wide log10_of_e = {0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57};

/// Past this magnitude `exp` is certainly zero or infinite.
inline constexpr double max_exp_argument = 750;

/// For `|x| <= ln 2 / 2`. Fits `(e^x - 1 - x) / x^2`.
inline double small_exp(Wide x) {
    const double tail =
        polynomial(x.high, 0x1p-1, 0x1.5555555555557p-3, 0x1.5555555555556p-5, 0x1.11111111100dcp-7,
                   0x1.6c16c16c162d5p-10, 0x1.a01a01abe78f9p-13, 0x1.a01a01a6d84aap-16, 0x1.71de0232f4775p-19,
                   0x1.27e4db653346ep-22, 0x1.af4de6a36d4fcp-26, 0x1.1f7301a8efa5cp-29);
    const Wide head = exact_sum(1, x.high);
    return head.high + ((head.low + x.low * head.high) + x.high * x.high * tail);
}

/// For `|x| <= max_exp_argument`.
inline double bounded_exp(Wide x) {
    const double count = nearest_whole(x.high * log2_of_e.high);
    const double fraction = small_exp(exact_sum(x.high - count * ln2_high, x.low - count * ln2_low));
    // Scaled in two steps because the exponent may lie outside the normal range.
    const int exponent = static_cast<int>(count);
    return fraction * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2);
}

/// A number as `(1 + offset) * 2^exponent`, with `1 + offset` between sqrt(1/2) and sqrt(2).
struct NearOne {
    double offset, exponent;
};

/// For positive finite `x`.
inline NearOne near_one(double x) {
    constexpr std::uint64_t lowest = to_bits(0.70710678118654752);
    const bool subnormal = x < 0x1p-1022;
    // Measuring from sqrt(1/2) makes the exponent field step there instead of at 1.
    const std::uint64_t bits = to_bits(subnormal ? x * 0x1p54 : x) + (to_bits(1.0) - lowest);
    const int exponent = static_cast<int>(bits >> 52) - (subnormal ? 1023 + 54 : 1023);
    return {from_bits((bits & fraction_mask) + lowest) - 1, static_cast<double>(exponent)};
}

/// `exponent * ln 2 + rest`, for `|rest| <= ln 2 / 2`.
inline Wide add_octaves(double exponent, Wide rest) {
    const Wide head = exact_sum(exponent * ln2_high, rest.high);
    return exact_sum(head.high, (head.low + exponent * ln2_low) + rest.low);
}

/// For positive finite `x`. With `s = f / (2 + f)`, `log(1 + f) = 2 atanh s`, and its leading term `2 s` is `f - s f`,
/// which confines the division's rounding to a small correction. Fits `(2 atanh s - 2 s) / s^3`.
inline Wide finite_log(double x) {
    const auto [f, exponent] = near_one(x);
    const double s = f / (2 + f);
    const double z = s * s;
    const double tail =
        polynomial(z, 0x1.5555555555558p-1, 0x1.99999999952d8p-2, 0x1.2492492df26cep-2, 0x1.c71c62e40b94ep-3,
                   0x1.7462b5152e8a6p-3, 0x1.39fe52a20dc69p-3, 0x1.2b58f4c8d5f63p-3);
    const double half_square = 0.5 * f * f;  // s f = f^2 / 2 - s f^2 / 2, which shrinks the correction again.
    const Wide head = exact_sum(f, -half_square);
    return add_octaves(exponent, {head.high, head.low + s * (half_square + z * tail)});
}

/// `finite_log` to about 63 bits, for `pow`, which multiplies the error by up to 750.
/// Fits `(2 atanh s - 2 s - 2 s^3 / 3) / s^5`.
inline Wide precise_log(double x) {
    constexpr Wide two_thirds = {0x1.5555555555555p-1, 0x1.5555555555555p-55};
    const auto [f, exponent] = near_one(x);
    const Wide s = divide({f, 0}, exact_sum(2, f));
    const Wide z = multiply(s, s);
    const double tail =
        polynomial(z.high, 0x1.999999999999ap-2, 0x1.2492492492521p-2, 0x1.c71c71c6eaa18p-3, 0x1.745d177a95904p-3,
                   0x1.3b1395d249ed7p-3, 0x1.1118c7da4e209p-3, 0x1.df7ccb122450bp-4, 0x1.e02e59475f3c5p-4);
    const Wide factor = exact_sum(two_thirds.high, two_thirds.low + narrow(z) * tail);
    const Wide cubic = multiply(multiply(s, z), factor);
    const Wide head = exact_sum(2 * s.high, cubic.high);
    return add_octaves(exponent, {head.high, head.low + (2 * s.low + cubic.low)});
}

inline bool is_positive_finite(double x) { return x > 0 && x < infinity; }

/// The logarithm, in any base, of a number that is not positive and finite.
inline double special_log(double x) {
    if (x == 0) return -infinity;
    return x > 0 ? infinity : not_a_number;
}

inline double scaled_log(double x, Wide scale) {
    return is_positive_finite(x) ? narrow(multiply(finite_log(x), scale)) : special_log(x);
}

/// For `x >= 0` and `y` neither zero nor NaN.
template <class T>
double positive_pow(double x, double y) {
    if (x == 1) return 1;
    if (!is_positive_finite(x)) return (x > 1) == (y > 0) ? infinity : 0.0;
    constexpr bool is_float = sizeof(T) == sizeof(float);
    const Wide logarithm = is_float ? finite_log(x) : precise_log(x);
    const double estimate = logarithm.high * y;
    if (abs(estimate) > max_exp_argument) return estimate > 0 ? infinity : 0.0;
    return bounded_exp(is_float ? Wide{estimate, 0} : multiply(logarithm, {y, 0}));
}

inline bool is_odd(double y) { return abs(y) < 0x1p53 && trunc(y) == y && (static_cast<std::int64_t>(y) & 1) != 0; }

template <class T>
T pow(T x, T y) {
    if (y == 2) return x * x;
    if (y == 0 || x == 1) return 1;
    if (lib::is_nan(x) || lib::is_nan(y)) return static_cast<T>(not_a_number);
    if (is_positive_finite(-x) && trunc(y) != y) return static_cast<T>(not_a_number);
    const T size = static_cast<T>(positive_pow<T>(abs(x), y));
    return is_odd(y) ? times_sign(size, x) : size;
}

}  // namespace migoi::detail::math

namespace migoi::lib {

inline double exp(double x) {
    using namespace detail::math;
    if (abs(x) <= max_exp_argument) return bounded_exp({x, 0});
    if (is_nan(x)) return x;
    return x > 0 ? infinity : 0.0;
}

inline double log(double x) {
    using namespace detail::math;
    return is_positive_finite(x) ? finite_log(x).high : special_log(x);
}

inline double log2(double x) { return detail::math::scaled_log(x, detail::math::log2_of_e); }
inline double log10(double x) { return detail::math::scaled_log(x, detail::math::log10_of_e); }

inline float exp(float x) { return static_cast<float>(exp(double{x})); }
inline float log(float x) { return static_cast<float>(log(double{x})); }
inline float log2(float x) { return static_cast<float>(log2(double{x})); }
inline float log10(float x) { return static_cast<float>(log10(double{x})); }

inline float pow(float x, float y) { return detail::math::pow(x, y); }
inline double pow(double x, double y) { return detail::math::pow(x, y); }

}  // namespace migoi::lib
