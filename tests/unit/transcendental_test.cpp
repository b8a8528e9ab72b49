#include <migoi/detail/exponential.hpp>
#include <migoi/detail/trigonometry.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <random>
#include <string>
#include <type_traits>
#include <vector>

namespace {

namespace lib = migoi::lib;

constexpr int samples_per_range = 4000;

template <class T>
class Transcendental : public testing::Test {};
using RealTypes = testing::Types<float, double>;
TYPED_TEST_SUITE(Transcendental, RealTypes, );

/// Drawn by our own arithmetic, because the standard distributions differ between libraries.
struct Range {
    double low = 0, high = 0;
    bool exponents = false;  ///< The bounds are binary exponents, and every scale between them is equally likely.

    double draw(std::mt19937_64& random) const {
        const double x = low + (high - low) * (static_cast<double>(random() >> 11) * 0x1p-53);
        return exponents ? std::ldexp(1 + static_cast<double>(random() >> 12) * 0x1p-52, static_cast<int>(x)) : x;
    }
};

struct Domain {
    Range x, y = {};
};

/// Functions of one argument ignore `y`.
template <class T>
struct Function {
    const char* name;
    T (*ours)(T x, T y);
    long double (*reference)(long double x, long double y);
    double double_ulps;
    std::vector<Domain> domains;
};

#define UNARY(f) #f, [](T x, T) { return lib::f(x); }, [](long double x, long double) { return std::f(x); }
#define BINARY(f) #f, lib::f, [](long double x, long double y) { return std::f(x, y); }

template <class T>
std::vector<Function<T>> functions() {
    using Limits = std::numeric_limits<T>;
    const Range any{Limits::min_exponent - Limits::digits, Limits::max_exponent, true};
    const std::vector<Domain> angles = {{{-7, 7}}, {{-0x1p23, 0x1p23}}, {{-40, 23, true}}};
    const std::vector<Domain> ratios = {{{-1, 1}}, {{0.999, 1}}, {{-40, -1, true}}};
    const std::vector<Domain> positives = {{{0.5, 2}}, {{0.999, 1.001}}, {{0, 1000}}, {any}};
    const std::vector<Domain> points = {{{-100, 100}, {-100, 100}}, {any, any}};
    return {
        {UNARY(sin), 1, angles},
        {UNARY(cos), 1, angles},
        {UNARY(tan), 2, angles},
        {UNARY(asin), 1, ratios},
        {UNARY(acos), 1, ratios},
        {UNARY(atan), 2, {{{-4, 4}}, {any}}},
        {BINARY(atan2), 2, points},
        {BINARY(hypot), 2, points},
        {UNARY(exp), 1, {{{-2, 2}}, {{-110, 90}}, {{-760, 720}}}},
        {UNARY(log), 1, positives},
        {UNARY(log2), 1, positives},
        {UNARY(log10), 1, positives},
        {BINARY(pow), 1, {{{0, 100}, {-20, 20}}, {any, {-2, 2}}}},
        {BINARY(pow), 1, {{{0.7, 1.42}, {-2100, 2100}}, {{0.9999, 1.0001}, {-1e7, 1e7}}}},
    };
}

#undef UNARY
#undef BINARY

template <class T>
double allowed_ulps(double double_ulps) {
    constexpr bool reference_is_wider = std::numeric_limits<long double>::digits > 53;
    if (std::is_same_v<T, float>) return 0.51;
    return reference_is_wider ? double_ulps : double_ulps + 1;
}

std::uint64_t canonical_bits(double x) { return std::isnan(x) ? ~std::uint64_t{0} : std::bit_cast<std::uint64_t>(x); }

/// Infinite unless NaNs, infinities and signs all agree.
template <class T>
double ulps(T actual, long double exact) {
    using Limits = std::numeric_limits<T>;
    const T rounded = static_cast<T>(exact);
    if (!std::isfinite(actual) || !std::isfinite(rounded) || exact == 0 ||
        std::signbit(actual) != std::signbit(exact)) {
        return canonical_bits(actual) == canonical_bits(rounded) ? 0 : std::numeric_limits<double>::infinity();
    }
    const int last_place = std::max(std::ilogb(exact) + 1, Limits::min_exponent) - Limits::digits;
    return static_cast<double>(std::ldexp(std::abs(actual - exact), -last_place));
}

template <class T, class Visit>
void for_each_sample(const Function<T>& function, Visit visit) {
    std::mt19937_64 random(1);
    for (const Domain& domain : function.domains) {
        for (int i = 0; i < samples_per_range; ++i) {
            const T x = static_cast<T>(domain.x.draw(random));
            visit(x, static_cast<T>(domain.y.draw(random)));
        }
    }
}

TYPED_TEST(Transcendental, IsAccurate) {
    using T = TypeParam;
    for (const auto& f : functions<T>()) {
        double worst = 0;
        for_each_sample(f, [&](T x, T y) { worst = std::max(worst, ulps(f.ours(x, y), f.reference(x, y))); });
        EXPECT_LE(worst, allowed_ulps<T>(f.double_ulps)) << f.name;
    }
}

TYPED_TEST(Transcendental, SpecialCasesAreThoseOfC) {
    using T = TypeParam;
    using Limits = std::numeric_limits<T>;
    std::vector<T> values = {0,
                             Limits::denorm_min(),
                             Limits::min(),
                             T(0.5),
                             1,
                             2,
                             3,
                             T(1e4),
                             T(0x1p53),
                             Limits::max(),
                             Limits::infinity(),
                             Limits::quiet_NaN()};
    for (const T x : std::vector<T>(values)) values.push_back(-x);
    for (const auto& f : functions<T>()) {
        const std::string name = f.name;
        const bool periodic = name == "sin" || name == "cos" || name == "tan";
        for (const T x : values) {
            if (periodic && std::isfinite(x) && std::abs(x) > T(0x1p23)) continue;
            for (const T y : values) {
                ASSERT_LE(ulps(f.ours(x, y), f.reference(x, y)), allowed_ulps<T>(f.double_ulps))
                    << name << " of " << x << ", " << y;
            }
        }
    }
}

TYPED_TEST(Transcendental, IsAccurateNextToQuarterTurns) {
    using T = TypeParam;
    for (int quarters = 1; quarters < 5'000'000; quarters += 1 + quarters / 500) {
        const T x = static_cast<T>(quarters * (lib::pi / 2));
        const long double wide = x;
        ASSERT_LE(ulps(lib::sin(x), std::sin(wide)), allowed_ulps<T>(1)) << quarters;
        ASSERT_LE(ulps(lib::cos(x), std::cos(wide)), allowed_ulps<T>(1)) << quarters;
        ASSERT_LE(ulps(lib::tan(x), std::tan(wide)), allowed_ulps<T>(2)) << quarters;
    }
}

TYPED_TEST(Transcendental, HugeAnglesStayOnTheUnitCircle) {
    using T = TypeParam;
    std::mt19937_64 random(1);
    for (int i = 0; i < 1000; ++i) {
        const T x = static_cast<T>(Range{23, std::numeric_limits<T>::max_exponent - 1, true}.draw(random));
        ASSERT_LE(std::max(std::abs(lib::sin(x)), std::abs(lib::cos(x))), 1) << x;
        ASSERT_NEAR(lib::hypot(lib::sin(x), lib::cos(x)), 1, 1e-6) << x;
    }
}

TYPED_TEST(Transcendental, RepresentablePowersAreExact) {
    using T = TypeParam;
    const T limit = 2 / std::numeric_limits<T>::epsilon();
    for (T base = 2; base < 2000; ++base) {
        ASSERT_EQ(lib::pow(base * base, T(0.5)), base);
        T power = base;
        for (int n = 1; power < limit; ++n, power *= base) {
            ASSERT_EQ(lib::pow(base, T(n)), power) << base << "^" << n;
            ASSERT_EQ(lib::pow(-base / 4, T(n)), std::ldexp(n % 2 == 0 ? power : -power, -2 * n)) << base << "^" << n;
        }
    }
}

TYPED_TEST(Transcendental, PowersOfTwoAndTenAreExactBothWays) {
    using T = TypeParam;
    using Limits = std::numeric_limits<T>;
    for (int n = Limits::min_exponent - Limits::digits; n < Limits::max_exponent; ++n) {
        ASSERT_EQ(lib::pow(T(2), T(n)), std::ldexp(T(1), n));
        ASSERT_EQ(lib::log2(std::ldexp(T(1), n)), T(n));
    }
    for (int n = Limits::min_exponent10; n <= Limits::max_exponent10; ++n) {
        ASSERT_EQ(lib::log10(static_cast<T>(std::stod("1e" + std::to_string(n)))), T(n));
    }
    EXPECT_EQ(lib::pow(10.0, 22.0), 1e22);
}

// Saves and replays depend on these bits.
TYPED_TEST(Transcendental, ResultsArePinned) {
    using T = TypeParam;
    std::uint64_t hash = 0;
    const auto mix = [&](T result) { hash = (std::rotl(hash, 29) ^ canonical_bits(result)) * 0x9e3779b97f4a7c15u; };
    for (const auto& f : functions<T>()) {
        for_each_sample(f, [&](T x, T y) { mix(f.ours(x, y)); });
        for (T huge = T(1e7); huge < T(1e37); huge *= 7) mix(f.ours(huge, T(0.3)));
    }
    EXPECT_EQ(hash, (std::is_same_v<T, float> ? 0xe6e98035a9ff5045u : 0xc67be069d10255deu));
}

}  // namespace
