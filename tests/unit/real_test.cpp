#include <migoi/detail/real.hpp>

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <random>
#include <type_traits>
#include <vector>

namespace {

namespace lib = migoi::lib;

template <class T>
class Real : public testing::Test {};
using RealTypes = testing::Types<float, double>;
TYPED_TEST_SUITE(Real, RealTypes, );

std::uint64_t canonical_bits(double x) { return std::isnan(x) ? ~std::uint64_t{0} : std::bit_cast<std::uint64_t>(x); }

/// Edge cases, then random bit patterns and everyday values, each with both signs.
template <class T>
std::vector<T> samples(int random_count) {
    using Limits = std::numeric_limits<T>;
    using Bits = std::conditional_t<std::is_same_v<T, float>, std::uint32_t, std::uint64_t>;
    const T last_half = 1 / Limits::epsilon() - T(0.5);
    std::vector<T> values = {0,
                             T(0.1),
                             T(0.5),
                             std::nextafter(T(0.5), T(0)),
                             1,
                             T(1.5),
                             T(2.5),
                             3,
                             360,
                             last_half,
                             T(0x1p31),
                             T(0x1p63),
                             Limits::denorm_min(),
                             3 * Limits::denorm_min(),
                             Limits::min(),
                             Limits::max() / 3,
                             Limits::max(),
                             Limits::infinity(),
                             Limits::quiet_NaN()};
    std::mt19937_64 random(1);
    for (int i = 0; i < random_count; ++i) {
        values.push_back(std::bit_cast<T>(static_cast<Bits>(random())));
        values.push_back(std::ldexp(static_cast<T>(random() >> 11), -60 + i % 40));
    }
    for (const T x : std::vector<T>(values)) values.push_back(-x);
    return values;
}

TYPED_TEST(Real, ExactFunctionsMatchTheCLibrary) {
    for (const TypeParam x : samples<TypeParam>(5000)) {
        ASSERT_EQ(canonical_bits(lib::floor(x)), canonical_bits(std::floor(x))) << x;
        ASSERT_EQ(canonical_bits(lib::ceil(x)), canonical_bits(std::ceil(x))) << x;
        ASSERT_EQ(canonical_bits(lib::round(x)), canonical_bits(std::round(x))) << x;
        ASSERT_EQ(canonical_bits(lib::trunc(x)), canonical_bits(std::trunc(x))) << x;
        ASSERT_EQ(canonical_bits(lib::abs(x)), canonical_bits(std::abs(x))) << x;
        ASSERT_EQ(canonical_bits(lib::sqrt(x)), canonical_bits(std::sqrt(x))) << x;
        ASSERT_EQ(lib::is_nan(x), std::isnan(x)) << x;
        ASSERT_EQ(lib::is_finite(x), std::isfinite(x)) << x;
    }
}

TYPED_TEST(Real, FmodMatchesTheCLibrary) {
    const auto values = samples<TypeParam>(60);
    for (const TypeParam x : values) {
        for (const TypeParam y : values) {
            ASSERT_EQ(canonical_bits(lib::fmod(x, y)), canonical_bits(std::fmod(x, y))) << x << ", " << y;
        }
    }
}

TYPED_TEST(Real, FmodIsExactNextToMultiples) {
    using T = TypeParam;
    for (const T y : samples<T>(500)) {
        for (const T count : {T(1), T(3), T(1001), T(0x1p26 - 1), T(0x1p26)}) {
            for (const T x : {y * count, std::nextafter(y * count, T(0))}) {
                ASSERT_EQ(canonical_bits(lib::fmod(x, y)), canonical_bits(std::fmod(x, y))) << x << ", " << y;
            }
        }
    }
}

TYPED_TEST(Real, ModAndFractStayInsideTheirRange) {
    using T = TypeParam;
    EXPECT_EQ(lib::mod(T(-1), T(3)), 2);
    EXPECT_EQ(lib::mod(T(1), T(-3)), -2);
    EXPECT_EQ(lib::mod(T(-7), T(-3)), -1);
    EXPECT_FALSE(std::signbit(lib::mod(T(-6), T(3))));
    EXPECT_TRUE(std::isnan(lib::mod(T(1), T(0))));
    EXPECT_EQ(lib::mod(T(-1e-30), T(360)), std::nextafter(T(360), T(0)));
    EXPECT_EQ(lib::fract(T(-1.25)), T(0.75));
    EXPECT_EQ(lib::fract(T(-1e-30)), std::nextafter(T(1), T(0)));
}

TYPED_TEST(Real, ComparisonsHaveAFixedAnswerForNan) {
    using T = TypeParam;
    const T nan = std::numeric_limits<T>::quiet_NaN();
    EXPECT_EQ(lib::min(T(1), nan), 1);
    EXPECT_EQ(lib::max(T(1), nan), 1);
    EXPECT_TRUE(std::isnan(lib::saturate(nan)));
    EXPECT_EQ(canonical_bits(lib::sign(-nan)), 0u);
    EXPECT_EQ(lib::sign(T(-3)), -1);
    EXPECT_EQ(lib::clamp(T(5), T(1), T(2)), 2);
}

TYPED_TEST(Real, InterpolationHitsItsEnds) {
    using T = TypeParam;
    EXPECT_EQ(lib::lerp(T(1e20), T(0.1), T(1)), T(0.1));
    EXPECT_EQ(lib::lerp(T(2), T(4), T(1.5)), 5);
    EXPECT_EQ(lib::inverse_lerp(T(2), T(2), T(7)), 0);
    EXPECT_EQ(lib::remap(T(3), T(2), T(6), T(100), T(200)), 125);
    EXPECT_EQ(lib::smoothstep(T(0), T(4), T(1)), T(0.15625));
    EXPECT_EQ(lib::smoothstep(T(0), T(4), T(9)), 1);
    EXPECT_EQ(lib::smoothstep(T(2), T(2), T(1)), 0);
    EXPECT_EQ(lib::move_toward(T(5), T(0.1), T(2)), 3);
    EXPECT_EQ(lib::move_toward(T(1), T(0.1), T(2)), T(0.1));
}

TYPED_TEST(Real, AnglesTakeTheShortWay) {
    using T = TypeParam;
    const T pi = static_cast<T>(lib::pi);
    EXPECT_EQ(lib::radians(T(180)), pi);
    EXPECT_EQ(lib::degrees(pi), 180);
    EXPECT_EQ(lib::wrap_angle(pi), pi);
    EXPECT_NEAR(lib::angle_difference(lib::radians(T(350)), lib::radians(T(10))), lib::radians(20.0), 1e-6);
    EXPECT_NEAR(lib::lerp_angle(lib::radians(T(10)), lib::radians(T(350)), T(0.5)), 0, 1e-6);
    for (const T x : samples<T>(500)) ASSERT_EQ(std::abs(lib::wrap_angle(x)) <= pi, std::isfinite(x)) << x;
}

// Saves and replays depend on these bits.
TYPED_TEST(Real, ResultsArePinned) {
    using T = TypeParam;
    std::uint64_t hash = 0;
    const auto values = samples<T>(20);
    const T t = T(0.3);
    for (const T a : values) {
        for (const T b : values) {
            for (const T result : {lib::fract(a), lib::mod(a, b), lib::lerp(a, b, t), lib::remap(t, a, b, b, a),
                                   lib::smoothstep(a, b, t), lib::move_toward(a, b, t), lib::radians(a),
                                   lib::degrees(a), lib::lerp_angle(a, b, t)}) {
                hash = (std::rotl(hash, 29) ^ canonical_bits(result)) * 0x9e3779b97f4a7c15u;
            }
        }
    }
    EXPECT_EQ(hash, (std::is_same_v<T, float> ? 0x8fbc5135350463deu : 0xa515f968b8fbe8aeu));
}

}  // namespace
