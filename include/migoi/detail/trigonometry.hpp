#pragma once
#include <cstdint>

#include <migoi/detail/real.hpp>
#include <migoi/detail/wide.hpp>

// Angles are in radians, and special cases are those of C. Doubles are within 1 ulp, or 2 for `tan`, `atan`,
// `atan2` and `hypot`. Floats are computed in double, and are within 0.51 ulp.
//
// For `sin`, `cos` and `tan` that holds while |x| <= 2^23. A larger angle is first reduced by the double nearest to
// 2 pi, which shifts it by less than half the gap to the next double.

namespace migoi::detail::math {

inline constexpr Wide half_pi = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};

/// These sum to pi / 2. The first three have 30 bits each, so their products with a 23-bit count are exact.
inline constexpr double half_pi_pieces[] = {0x1.921fb54p+0, 0x1.10b46118p-30, 0x1.313198ap-61, 0x1.701b839a25205p-92};
inline constexpr double max_reducible_angle = 0x1p23;

/// Brings a huge angle within `max_reducible_angle`. Infinity becomes NaN.
inline double reducible(double x) { return abs(x) <= max_reducible_angle ? x : fmod(x, 2 * lib::pi); }

/// The low bits of a whole number in two's complement. Unlike a cast, this is defined for NaN.
constexpr std::uint64_t low_bits(double whole) { return to_bits(whole + 0x1.8p52); }

/// `x`, negated if bit 1 of `quarters` is set: the effect of a half turn on a sine.
constexpr double flip_on_half_turn(double x, std::uint64_t quarters) {
    return from_bits(to_bits(x) ^ ((quarters & 2) << 62));
}

/// An angle as a number of quarter turns, meaningful modulo 4, and a rest within pi / 4.
struct ReducedAngle {
    std::uint64_t quarters;
    Wide rest;
};

inline ReducedAngle reduce_angle(double angle) {
    const double x = reducible(angle);
    const double count = nearest_whole(x * (2 / lib::pi));
    const Wide coarse = exact_sum(x - count * half_pi_pieces[0], -count * half_pi_pieces[1]);
    const Wide fine = exact_sum(coarse.high, -count * half_pi_pieces[2]);
    return {low_bits(count), {fine.high, (coarse.low + fine.low) - count * half_pi_pieces[3]}};
}

/// For `|x| <= pi / 4`. Fits `(sin x - x) / x^3`.
inline Wide small_sin(Wide x) {
    const double z = x.high * x.high;
    const double tail =
        polynomial(z, -0x1.5555555555555p-3, 0x1.111111111111p-7, -0x1.a01a01a019938p-13, 0x1.71de3a546095p-19,
                   -0x1.ae645412c42aap-26, 0x1.61217f0a8a4adp-33, -0x1.ab17d373ff85ap-41);
    return {x.high, x.high * z * tail + x.low * (1 - 0.5 * z)};
}

/// For `|x| <= pi / 4`. Fits `(cos x - 1 + x^2 / 2) / x^4`.
inline Wide small_cos(Wide x) {
    const double z = x.high * x.high;
    const double tail = polynomial(z, 0x1.5555555555555p-5, -0x1.6c16c16c16967p-10, 0x1.a01a019f4eaf8p-16,
                                   -0x1.27e4fa17d95a2p-22, 0x1.1eeb68e8843f9p-29, -0x1.907da2e3b0622p-37);
    const Wide head = exact_sum(1, -0.5 * z);
    return {head.high, head.low + (z * z * tail - x.high * x.low)};
}

inline double reduced_sin(std::uint64_t quarters, Wide rest) {
    return flip_on_half_turn(narrow((quarters & 1) != 0 ? small_cos(rest) : small_sin(rest)), quarters);
}

inline double reduced_tan(std::uint64_t quarters, Wide rest) {
    const Wide sine_parts = small_sin(rest);
    const Wide cosine_parts = small_cos(rest);
    const Wide sine = exact_sum(sine_parts.high, sine_parts.low);
    const Wide cosine = exact_sum(cosine_parts.high, cosine_parts.low);
    return (quarters & 1) != 0 ? -narrow(divide(cosine, sine)) : narrow(divide(sine, cosine));
}

/// `sin(x - quarters * pi / 2)` to float precision, where that angle is within pi / 2. Covering a whole half turn
/// lets one polynomial serve sine and cosine, with no branch on the quadrant. Fits `(sin x - x) / x^3`.
inline double shifted_sin(double x, double quarters) {
    const double rest = (x - quarters * half_pi_pieces[0]) - quarters * (half_pi_pieces[1] + half_pi_pieces[2]);
    const double z = rest * rest;
    return rest * polynomial(z, 1.0, -0x1.555555546052ap-3, 0x1.11110fdaaf20dp-7, -0x1.a01905ba039p-13,
                             0x1.719691742abacp-19, -0x1.9db1cacc64887p-26);
}

inline double coarse_sin(double angle) {
    const double x = reducible(angle);
    const double quarters = 2 * nearest_whole(x * (1 / lib::pi));
    return flip_on_half_turn(shifted_sin(x, quarters), low_bits(quarters));
}

inline double coarse_cos(double angle) {
    const double x = reducible(angle);
    const double quarters = 2 * nearest_whole(x * (1 / lib::pi) + 0.5);
    return flip_on_half_turn(shifted_sin(x, quarters - 1), low_bits(quarters));
}

/// `atan(i / 16)`.
inline constexpr Wide atan_of_sixteenths[] = {
    {0.0, 0.0},
    {0x1.ff55bb72cfdeap-5, -0x1.c934d86d23f1dp-60},
    {0x1.fd5ba9aac2f6ep-4, -0x1.cd37686760c17p-59},
    {0x1.7b97b4bce5b02p-3, 0x1.347b0b4f881cap-58},
    {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
    {0x1.362773707ebccp-2, -0x1.963a544b672d8p-57},
    {0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56},
    {0x1.a64eec3cc23fdp-2, -0x1.24dec1b50b7ffp-56},
    {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
    {0x1.0657e94db30dp-1, -0x1.d5b495f6349e6p-56},
    {0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58},
    {0x1.345f01cce37bbp-1, 0x1.1021137c71102p-55},
    {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
    {0x1.5d58987169b18p-1, 0x1.0028e4bc5e7cap-57},
    {0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56},
    {0x1.819d0b7158a4dp-1, -0x1.bf76229d3b917p-56},
    {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55},
};

/// For `t` in 0..1, by `atan t = atan c + atan u` with `u = (t - c) / (1 + t c)`. Fits `(atan u - u) / u^3`.
inline Wide small_atan(double t) {
    const int index = static_cast<int>(t * 16);
    const double c = index * 0.0625;
    const double u = (t - c) / (1 + t * c);
    const double z = u * u;
    const double tail = polynomial(z, -0x1.5555555555553p-2, 0x1.999999998a58p-3, -0x1.249248aa7a8dbp-3,
                                   0x1.c719c58572355p-4, -0x1.714db63fff483p-4);
    const Wide head = exact_sum(atan_of_sixteenths[index].high, u);
    return {head.high, head.low + (atan_of_sixteenths[index].low + u * z * tail)};
}

/// For `t` in 0..1, to float precision. Fits `(atan t - t) / t^3`.
inline double coarse_atan(double t) {
    return t * polynomial(t * t, 1.0, -0x1.5555554e74b35p-2, 0x1.99998c8c70e06p-3, -0x1.249035356f79fp-3,
                          0x1.c6d94a4e392f4p-4, -0x1.72251c83739b9p-4, 0x1.2fd217ccc6a7ap-4, -0x1.d7eaf8f924fc4p-5,
                          0x1.39fa7ae12ac35p-5, -0x1.3b92d4977ae5p-6, 0x1.96cc733874da8p-8, -0x1.eae3fce3e9b57p-11);
}

/// `quarters * pi / 2 + direction * angle`, for 0, 1 or 2 quarters and a direction of 1 or -1.
inline double from_axis(double quarters, double direction, Wide angle) {
    const Wide head = exact_sum(quarters * half_pi.high, direction * angle.high);
    return head.high + (head.low + (quarters * half_pi.low + direction * angle.low));
}

/// The angle of a point in the upper half plane is `quarters * pi / 2 + direction * atan(slope)`, with a slope in 0..1.
struct Octant {
    double quarters, direction;
};

/// A table because aiming directions are too random for branch prediction.
inline constexpr Octant octants[] = {{0, 1}, {1, -1}, {2, -1}, {1, 1}};

inline Octant octant_of(double y, double x) { return octants[(to_bits(x) >> 63) * 2 + std::uint64_t{abs(y) > abs(x)}]; }

/// The smaller magnitude over the larger, taking 0 / 0 as 0 and infinity / infinity as 1. Neither may be NaN.
inline double octant_slope(double y, double x) {
    const double slope = lib::min(abs(x), abs(y)) / lib::max(abs(y), abs(x));
    if (lib::is_nan(slope)) return x == 0 ? 0.0 : 1.0;
    return slope;
}

/// For `|x| <= 1 / 2`. Fits `(asin x - x) / x^3`.
inline Wide small_asin(double x) {
    const double z = x * x;
    return {x, x * z *
                   polynomial(z, 0x1.5555555555556p-3, 0x1.3333333332ecap-4, 0x1.6db6db6e31f13p-5, 0x1.f1c71c1db0623p-6,
                              0x1.6e8bb1c8209a2p-6, 0x1.1c4d35cf95421p-6, 0x1.c9cf07674736ap-7, 0x1.782651caa6547p-7,
                              0x1.52420b04b37bep-7, 0x1.65a9c4dfcf8b2p-8, 0x1.1d189408314eep-6, -0x1.e6aaa8a0a04ccp-7,
                              0x1.d72b2bc8155f8p-6)};
}

/// For `x` in 1/2..1, by `acos x = 2 asin(sqrt((1 - x) / 2))`.
inline Wide small_acos(double x) {
    if (x == 1) return {0, 0};
    const double squared = (1 - x) * 0.5;
    const double root = lib::sqrt(squared);
    const Wide back = exact_product(root, root);
    const double twice_root_error = ((squared - back.high) - back.low) / root;
    return {2 * root, 2 * small_asin(root).low + twice_root_error};
}

}  // namespace migoi::detail::math

namespace migoi::lib {

inline float sin(float x) { return static_cast<float>(detail::math::coarse_sin(x)); }

inline double sin(double x) {
    if (x == 0) return x;
    const auto [quarters, rest] = detail::math::reduce_angle(x);
    return detail::math::reduced_sin(quarters, rest);
}

inline float cos(float x) { return static_cast<float>(detail::math::coarse_cos(x)); }

inline double cos(double x) {
    const auto [quarters, rest] = detail::math::reduce_angle(x);
    return detail::math::reduced_sin(quarters + 1, rest);
}

inline double tan(double x) {
    if (abs(x) < 0x1p-27) return x;
    const auto [quarters, rest] = detail::math::reduce_angle(x);
    return detail::math::reduced_tan(quarters, rest);
}

inline float tan(float x) { return static_cast<float>(tan(double{x})); }

inline double asin(double x) {
    using namespace detail::math;
    const double size = abs(x);
    if (!(size <= 1)) return not_a_number;
    return times_sign(size <= 0.5 ? narrow(small_asin(size)) : from_axis(1, -1, small_acos(size)), x);
}

inline float asin(float x) { return static_cast<float>(asin(double{x})); }

inline double acos(double x) {
    using namespace detail::math;
    if (!(abs(x) <= 1)) return not_a_number;
    if (abs(x) <= 0.5) return from_axis(1, -1, small_asin(x));
    return x > 0 ? narrow(small_acos(x)) : from_axis(2, -1, small_acos(-x));
}

inline float acos(float x) { return static_cast<float>(acos(double{x})); }

inline float atan2(float y, float x) {
    using namespace detail::math;
    if (is_nan(x) || is_nan(y)) return static_cast<float>(not_a_number);
    const Octant octant = octant_of(y, x);
    const double angle = octant.quarters * half_pi.high + octant.direction * coarse_atan(octant_slope(y, x));
    return times_sign(static_cast<float>(angle), y);
}

inline double atan2(double y, double x) {
    using namespace detail::math;
    if (is_nan(x) || is_nan(y)) return not_a_number;
    const Octant octant = octant_of(y, x);
    return times_sign(from_axis(octant.quarters, octant.direction, small_atan(octant_slope(y, x))), y);
}

inline float atan(float x) { return atan2(x, 1.0f); }
inline double atan(double x) { return atan2(x, 1.0); }

/// Overflows and underflows only where the result does.
inline double hypot(double x, double y) {
    using detail::math::infinity;
    if (abs(x) == infinity || abs(y) == infinity) return infinity;
    const double larger = max(abs(x), abs(y));
    if (larger > 0x1p500) return sqrt(square(x * 0x1p-600) + square(y * 0x1p-600)) * 0x1p600;
    if (larger < 0x1p-450) return sqrt(square(x * 0x1p600) + square(y * 0x1p600)) * 0x1p-600;
    return sqrt(x * x + y * y);
}

inline float hypot(float x, float y) { return static_cast<float>(hypot(double{x}, double{y})); }

}  // namespace migoi::lib
