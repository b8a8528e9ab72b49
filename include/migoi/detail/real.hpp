#pragma once
#include <cstdint>

#include <migoi/detail/compiler.hpp>
#if !MIGOI_GNU_EXTENSIONS
#include <cmath>
#endif

// Built-ins on `float` and `double`. The math headers give the same bits on every compiler and CPU because they use
// only operations that IEEE 754 defines exactly. They assume round-to-nearest, subnormals on and contraction off.
// CPUs disagree on the sign and payload of a NaN, so neither may influence a result that is not itself NaN.

namespace migoi::detail::math {

inline constexpr std::uint64_t sign_mask = std::uint64_t{1} << 63;
inline constexpr std::uint64_t fraction_mask = (std::uint64_t{1} << 52) - 1;

constexpr std::uint32_t to_bits(float x) { return __builtin_bit_cast(std::uint32_t, x); }
constexpr std::uint64_t to_bits(double x) { return __builtin_bit_cast(std::uint64_t, x); }
constexpr float from_bits(std::uint32_t bits) { return __builtin_bit_cast(float, bits); }
constexpr double from_bits(std::uint64_t bits) { return __builtin_bit_cast(double, bits); }

inline constexpr double infinity = from_bits(std::uint64_t{0x7ff} << 52);
inline constexpr double not_a_number = from_bits(std::uint64_t{0xfff} << 51);

constexpr float abs(float x) { return from_bits(to_bits(x) & 0x7fffffffu); }
constexpr double abs(double x) { return from_bits(to_bits(x) & ~sign_mask); }

/// `x`, negated if the sign bit of `source` is set. `source` may be NaN only if `x` is.
constexpr float times_sign(float x, float source) { return from_bits(to_bits(x) ^ (to_bits(source) & 0x80000000u)); }
constexpr double times_sign(double x, double source) { return from_bits(to_bits(x) ^ (to_bits(source) & sign_mask)); }

/// For `n` in -1022..1023.
constexpr double power_of_two(int n) { return from_bits(static_cast<std::uint64_t>(n + 1023) << 52); }

/// The next number towards zero. `x` must be finite and not zero.
template <class T>
T just_inside(T x) {
    return from_bits(to_bits(x) - 1);
}

/// False for NaN, and for numbers so large that they are all whole.
constexpr bool may_have_fraction(float x) { return abs(x) < 0x1p23f; }
constexpr bool may_have_fraction(double x) { return abs(x) < 0x1p52; }

// Rounding adjusts an integer because the same step in floating point compiles to an unpredictable branch.

template <class T>
T trunc(T x) {
    return may_have_fraction(x) ? times_sign(static_cast<T>(static_cast<std::int64_t>(abs(x))), x) : x;
}

template <class T>
T floor(T x) {
    if (!may_have_fraction(x)) return x;
    const auto whole = static_cast<std::int64_t>(x);
    const T result = static_cast<T>(whole - std::int64_t{static_cast<T>(whole) > x});
    return times_sign(abs(result), x);  // Keeps -0.
}

template <class T>
T round(T x) {
    if (!may_have_fraction(x)) return x;
    const auto whole = static_cast<std::int64_t>(abs(x));
    return times_sign(static_cast<T>(whole + std::int64_t{abs(x) - static_cast<T>(whole) >= T(0.5)}), x);
}

template <class T>
T fract(T x) {
    const T part = x - floor(x);
    return part == 1 ? just_inside(part) : part;
}

template <class T>
T lerp(T a, T b, T t) {
    return t == 1 ? b : a + (b - a) * t;
}

template <class T>
T inverse_lerp(T a, T b, T x) {
    return a == b ? T(0) : (x - a) / (b - a);
}

template <class T>
T smoothstep(T a, T b, T x) {
    if (a == b) return x < a ? T(0) : T(1);
    const T t = (x - a) / (b - a);
    if (t <= 0) return 0;
    return t >= 1 ? T(1) : t * t * (3 - 2 * t);
}

template <class T>
T move_toward(T from, T to, T max_step) {
    if (from == to || abs(to - from) <= max_step) return to;
    return to < from ? from - max_step : from + max_step;
}

/// A positive finite number as `digits * 2^exponent`.
struct Scaled {
    std::uint64_t digits;
    int exponent;
};

inline Scaled to_scaled(double x) {
    const int biased = static_cast<int>(to_bits(x) >> 52);
    if (biased == 0) return {to_bits(x), -1074};
    return {(to_bits(x) & fraction_mask) + fraction_mask + 1, biased - 1075};
}

/// For finite `x >= y > 0`. Long division, taking the 11 bits a step that fit above a 53-bit remainder.
inline double long_remainder(double x, double y) {
    const Scaled dividend = to_scaled(x);
    const Scaled divisor = to_scaled(y);
    std::uint64_t rest = dividend.digits % divisor.digits;
    for (int gap = dividend.exponent - divisor.exponent; gap > 0; gap -= 11) {
        rest = (rest << (gap < 11 ? gap : 11)) % divisor.digits;
    }
    // Scaled in two steps because the exponent may lie below the normal range.
    const int half = divisor.exponent / 2;
    return static_cast<double>(rest) * power_of_two(half) * power_of_two(divisor.exponent - half);
}

/// For finite `x >= y > 0`.
inline double positive_remainder(double x, double y) {
    const double quotient = x / y;
    if (quotient >= 0x1p26 || x >= 0x1p1023) return long_remainder(x, y);
    // A 26-bit quotient times either half of `y` is exact, and so are both subtractions.
    const double whole = static_cast<double>(static_cast<std::int32_t>(quotient));
    const double y_high = from_bits(to_bits(y) >> 27 << 27);
    const double rest = (x - whole * y_high) - whole * (y - y_high);
    return rest < 0 ? rest + y : rest;  // The division may have rounded up to a whole number.
}

inline double fmod(double x, double y) {
    if (!(abs(x) < infinity && abs(y) > 0)) return not_a_number;
    if (abs(x) < abs(y)) return x;
    return times_sign(positive_remainder(abs(x), abs(y)), x);
}

inline float fmod(float x, float y) { return static_cast<float>(fmod(double{x}, double{y})); }

template <class T>
T mod(T x, T y) {
    const T rest = fmod(x, y);
    if (rest == 0) return times_sign(T(0), y);
    if ((rest < 0) == (y < 0)) return rest;
    const T wrapped = rest + y;
    return wrapped == y && abs(y) < static_cast<T>(infinity) ? just_inside(y) : wrapped;
}

}  // namespace migoi::detail::math

namespace migoi::lib {

inline constexpr double pi = 3.14159265358979323846;

#if MIGOI_GNU_EXTENSIONS
inline float sqrt(float x) { return __builtin_sqrtf(x); }
inline double sqrt(double x) { return __builtin_sqrt(x); }
#else
inline float sqrt(float x) { return std::sqrt(x); }
inline double sqrt(double x) { return std::sqrt(x); }
#endif

inline float abs(float x) { return detail::math::abs(x); }
inline double abs(double x) { return detail::math::abs(x); }
inline float square(float x) { return x * x; }
inline double square(double x) { return x * x; }
inline bool is_nan(float x) { return x != x; }
inline bool is_nan(double x) { return x != x; }
inline bool is_finite(float x) { return abs(x) < static_cast<float>(detail::math::infinity); }
inline bool is_finite(double x) { return abs(x) < detail::math::infinity; }

inline float trunc(float x) { return detail::math::trunc(x); }
inline double trunc(double x) { return detail::math::trunc(x); }
inline float floor(float x) { return detail::math::floor(x); }
inline double floor(double x) { return detail::math::floor(x); }
inline float ceil(float x) { return -floor(-x); }
inline double ceil(double x) { return -floor(-x); }

/// Halves go away from zero.
inline float round(float x) { return detail::math::round(x); }
inline double round(double x) { return detail::math::round(x); }

/// `x - floor(x)`, kept below 1 even where that would round up to it.
inline float fract(float x) { return detail::math::fract(x); }
inline double fract(double x) { return detail::math::fract(x); }

/// -1, 0 or 1. NaN gives 0.
inline float sign(float x) { return static_cast<float>(int{x > 0} - int{x < 0}); }
inline double sign(double x) { return static_cast<double>(int{x > 0} - int{x < 0}); }

/// These return `a` when the two are equal or either is NaN.
inline float min(float a, float b) { return b < a ? b : a; }
inline double min(double a, double b) { return b < a ? b : a; }
inline float max(float a, float b) { return a < b ? b : a; }
inline double max(double a, double b) { return a < b ? b : a; }

/// `hi` wins if the bounds cross. A NaN `x` stays NaN.
inline float clamp(float x, float lo, float hi) { return min(max(x, lo), hi); }
inline double clamp(double x, double lo, double hi) { return min(max(x, lo), hi); }
inline float saturate(float x) { return clamp(x, 0.0f, 1.0f); }
inline double saturate(double x) { return clamp(x, 0.0, 1.0); }

/// Exact at both ends. `t` is not clamped.
inline float lerp(float a, float b, float t) { return detail::math::lerp(a, b, t); }
inline double lerp(double a, double b, double t) { return detail::math::lerp(a, b, t); }

/// Not clamped. An empty range gives 0.
inline float inverse_lerp(float a, float b, float x) { return detail::math::inverse_lerp(a, b, x); }
inline double inverse_lerp(double a, double b, double x) { return detail::math::inverse_lerp(a, b, x); }

/// Maps `a..b` onto `c..d` without clamping.
inline float remap(float x, float a, float b, float c, float d) { return lerp(c, d, inverse_lerp(a, b, x)); }
inline double remap(double x, double a, double b, double c, double d) { return lerp(c, d, inverse_lerp(a, b, x)); }

/// Eases from 0 at `a` to 1 at `b`. An empty range gives a hard step.
inline float smoothstep(float a, float b, float x) { return detail::math::smoothstep(a, b, x); }
inline double smoothstep(double a, double b, double x) { return detail::math::smoothstep(a, b, x); }

/// Lands exactly on `to` and stays there. A negative step moves away.
inline float move_toward(float from, float to, float max_step) { return detail::math::move_toward(from, to, max_step); }
inline double move_toward(double from, double to, double max_step) {
    return detail::math::move_toward(from, to, max_step);
}

/// The exact remainder, with the sign of `x`, as in C.
inline float fmod(float x, float y) { return detail::math::fmod(x, y); }
inline double fmod(double x, double y) { return detail::math::fmod(x, y); }

/// The floored remainder: it has the sign of `y` and, even after rounding, is smaller than any finite `y`.
inline float mod(float x, float y) { return detail::math::mod(x, y); }
inline double mod(double x, double y) { return detail::math::mod(x, y); }

inline double radians(double x) { return x * (pi / 180); }
inline float radians(float x) { return static_cast<float>(radians(double{x})); }
inline double degrees(double x) { return x * (180 / pi); }
inline float degrees(float x) { return static_cast<float>(degrees(double{x})); }

/// The same direction in -pi..pi. Angles already in that range come back unchanged.
inline double wrap_angle(double angle) {
    const double rest = fmod(angle, 2 * pi);
    if (rest > pi) return rest - 2 * pi;
    return rest < -pi ? rest + 2 * pi : rest;
}

inline float wrap_angle(float angle) {
    // The float nearest to pi is above the double, and must not wrap.
    return abs(angle) <= static_cast<float>(pi) ? angle : static_cast<float>(wrap_angle(double{angle}));
}

/// The shortest signed turn, in -pi..pi.
inline float angle_difference(float from, float to) { return wrap_angle(to - from); }
inline double angle_difference(double from, double to) { return wrap_angle(to - from); }

/// Turns the short way round. The result is continuous with `a`, not wrapped.
inline float lerp_angle(float a, float b, float t) { return a + angle_difference(a, b) * t; }
inline double lerp_angle(double a, double b, double t) { return a + angle_difference(a, b) * t; }

/// Like `lerp_angle`, but by at most `max_step`.
inline float turn_toward(float from, float to, float max_step) {
    return from + move_toward(0.0F, angle_difference(from, to), max_step);
}
inline double turn_toward(double from, double to, double max_step) {
    return from + move_toward(0.0, angle_difference(from, to), max_step);
}

}  // namespace migoi::lib
