#include <migoi/detail/geometry.hpp>
#include <migoi/detail/matrix.hpp>
#include <migoi/vec.hpp>

#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <cstdint>
#include <random>
#include <type_traits>

namespace {

namespace lib = migoi::lib;
using migoi::Mat4;
using migoi::Vec2;
using migoi::Vec3;

static_assert(std::is_trivial_v<Vec2> && std::is_trivial_v<Vec3> && std::is_trivial_v<Mat4>);
static_assert(std::is_aggregate_v<Vec2> && std::is_aggregate_v<Vec3> && std::is_aggregate_v<Mat4>);
static_assert(sizeof(Vec2) == 8 && sizeof(Vec3) == 12 && sizeof(Mat4) == 64);
static_assert(2 * Vec2{1, 2} - Vec2{6, 8} / Vec2{2, 4} == Vec2{-1, 2});
static_assert(-Vec3{1, 2, 3} * Vec3{2, 2, 4} / 2 + Vec3{1, 1, 1} == Vec3{0, -1, -5});
static_assert(Mat4{{2}} * Mat4{{3}} + Mat4{{1}} * 2 - Mat4{{1}} == Mat4{{7}});

constexpr float quarter_turn = static_cast<float>(lib::pi / 2);

template <class T>
auto components(const T& value) {
    constexpr std::size_t bytes = sizeof(T);
    return std::bit_cast<std::array<float, bytes / sizeof(float)>>(value);
}

template <class T>
testing::AssertionResult is_close(const T& actual, const T& expected, float tolerance = 1e-5f) {
    const auto a = components(actual);
    const auto b = components(expected);
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (!(lib::abs(a[i] - b[i]) <= tolerance)) {
            return testing::AssertionFailure() << testing::PrintToString(a) << " is not " << testing::PrintToString(b);
        }
    }
    return testing::AssertionSuccess();
}

/// Every component is in -2..2.
template <class T>
T draw(std::mt19937& random) {
    auto values = components(T{});
    for (float& value : values) value = static_cast<float>(random() >> 8) * 0x1p-22f - 2;
    return std::bit_cast<T>(values);
}

TEST(Geometry, CompoundAssignmentMayAlias) {
    Vec3 v{1, 2, 3};
    v *= v;
    v += v;
    v /= 2;
    EXPECT_EQ(v, (Vec3{1, 4, 9}));
    Mat4 m = lib::translation(v);
    m *= m;
    EXPECT_EQ(m, lib::translation(v * 2));
}

TEST(Geometry, EachCompoundAssignmentIsItsOperator) {
    const auto work = [](auto value, auto other) {
        value += other;
        value *= 6;
        value -= other;
        value *= other;
        return value;
    };
    Vec2 flat = work(Vec2{1, 2}, Vec2{2, 4});
    Vec3 deep = work(Vec3{1, 2, 3}, Vec3{2, 4, -1});
    EXPECT_EQ(flat, (Vec2{32, 128}));
    EXPECT_EQ(deep, (Vec3{32, 128, -13}));
    EXPECT_EQ(work(Mat4{{1}}, Mat4{{2}}), Mat4{{32}});
    EXPECT_EQ((flat /= Vec2{4, 2}) /= 8, (Vec2{1, 8}));
    EXPECT_EQ((deep /= Vec3{4, 2, -1}), (Vec3{8, 64, 13}));
}

TEST(Geometry, Measures) {
    EXPECT_EQ(lib::length(Vec2{3, 4}), 5);
    EXPECT_EQ(lib::distance(Vec3{1, 1, 1}, Vec3{3, 4, 7}), 7);
    EXPECT_EQ(lib::dot(Vec3{1e8f, -1e8f, 1}, Vec3{1, 1, 1}), 1);
    EXPECT_EQ(lib::cross(Vec2{1, 0}, Vec2{0, 1}), 1);
    EXPECT_EQ(lib::cross(Vec3{1, 0, 0}, Vec3{0, 1, 0}), (Vec3{0, 0, 1}));
    EXPECT_EQ(lib::angle_between(Vec2{0, 2}, Vec2{3, 0}), quarter_turn);
    EXPECT_EQ(lib::angle_between(Vec3{0, 0, 2}, Vec3{0, 0, -1}), 2 * quarter_turn);
}

TEST(Geometry, Steering) {
    EXPECT_EQ(lib::normalize(Vec2{0, -7}), (Vec2{0, -1}));
    EXPECT_EQ(lib::clamp_length(Vec2{6, 8}, 5), (Vec2{3, 4}));
    EXPECT_EQ(lib::clamp_length(Vec2{6, 8}, 11), (Vec2{6, 8}));
    EXPECT_EQ(lib::move_toward(Vec2{1, 1}, Vec2{7, 9}, 5), (Vec2{4, 5}));
    EXPECT_EQ(lib::move_toward(Vec2{1, 1}, Vec2{0.1f, 0.3f}, 5), (Vec2{0.1f, 0.3f}));
    EXPECT_EQ(lib::reflect(Vec2{1, -2}, Vec2{0, 1}), (Vec2{1, 2}));
    EXPECT_EQ(lib::project(Vec3{1, 2, 3}, Vec3{0, 4, 0}), (Vec3{0, 2, 0}));
    EXPECT_EQ(lib::clamp(Vec3{-1, 0.5f, 3}, Vec3{}, Vec3{1, 1, 2}), (Vec3{0, 0.5f, 2}));
}

TEST(Geometry, ZeroVectorsMakeNoNan) {
    const Vec3 v{-1, -2, -3};
    EXPECT_EQ(lib::normalize(Vec3{}), Vec3{});
    EXPECT_EQ(lib::clamp_length(Vec3{}, -1), Vec3{});
    EXPECT_EQ(lib::project(v, Vec3{}), Vec3{});
    EXPECT_EQ(lib::move_toward(v, v, -1), v);
    EXPECT_EQ(lib::angle_between(v, Vec3{}), 0);
    EXPECT_EQ(lib::rotate(v, Vec3{}, 1), v);
    EXPECT_EQ(lib::rotation(Vec3{}, 1), lib::identity());
}

TEST(Geometry, RotationsAgree) {
    EXPECT_TRUE(is_close(lib::rotate(Vec2{1, 2}, quarter_turn), Vec2{-2, 1}));
    EXPECT_TRUE(is_close(lib::angle(lib::from_angle(-2)), -2.0f));
    EXPECT_TRUE(is_close(lib::rotation_z(quarter_turn) * Vec3{1, 0, 0}, Vec3{0, 1, 0}));
    EXPECT_TRUE(is_close(lib::rotation({2, 0, 0}, 1), lib::rotation_x(1)));
    EXPECT_TRUE(is_close(lib::rotation({0, 2, 0}, 1), lib::rotation_y(1)));
    EXPECT_TRUE(is_close(lib::rotation({0, 0, 2}, 1), lib::rotation_z(1)));
    EXPECT_TRUE(is_close(lib::rotation({1, -2, 3}, 2) * Vec3{3, 1, 2}, lib::rotate({3, 1, 2}, {1, -2, 3}, 2)));
}

TEST(Matrix, AppliesTheRightFactorFirst) {
    const Mat4 m = lib::translation({1, 2, 3}) * lib::scaling(2);
    EXPECT_EQ((m * Vec3{1, 1, 1}), (Vec3{3, 4, 5}));
    EXPECT_EQ(lib::transform_direction(m, {1, 1, 1}), (Vec3{2, 2, 2}));
    EXPECT_EQ(lib::position(m), (Vec3{1, 2, 3}));
    EXPECT_EQ(lib::transpose(m).m[7], 2);
    EXPECT_EQ(lib::determinant(m), 8);
}

TEST(Matrix, CamerasMapTheViewToTheUnitCube) {
    EXPECT_TRUE(is_close(lib::look_at({5, 0, 0}, {}, {0, 1, 0}) * Vec3{0, 1, -2}, Vec3{2, 1, -5}));
    const Mat4 lens = lib::perspective(quarter_turn, 2, 1, 10);
    EXPECT_TRUE(is_close(lib::transform_point(lens, {-2, -1, -1}), Vec3{-1, -1, -1}));
    EXPECT_TRUE(is_close(lib::transform_point(lens, {20, 10, -10}), Vec3{1, 1, 1}));
    EXPECT_EQ(lib::transform_point(lens, {1, 1, 0}), (lens * Vec3{1, 1, 0}));
    const Mat4 flat = lib::orthographic(10, 650, 480, 0, 1, 5);
    EXPECT_TRUE(is_close(flat * Vec3{10, 480, -1}, Vec3{-1, -1, -1}));
    EXPECT_TRUE(is_close(flat * Vec3{650, 0, -5}, Vec3{1, 1, 1}));
}

TEST(Matrix, InverseUndoes) {
    std::mt19937 random(1);
    for (int i = 0; i < 500; ++i) {
        const Mat4 m = draw<Mat4>(random);
        if (lib::abs(lib::determinant(m)) < 0.5f) continue;
        ASSERT_TRUE(is_close(m * lib::inverse(m), lib::identity(), 1e-4f));
    }
    EXPECT_EQ(lib::inverse(lib::scaling(0x1p-60f)), lib::scaling(0x1p60f));
}

TEST(Matrix, SingularInverseIsZeroDespiteRounding) {
    std::mt19937 random(1);
    for (int i = 0; i < 500; ++i) {
        Mat4 m = draw<Mat4>(random);
        for (int row = 0; row < 4; ++row) m.m[8 + row] = 2 * m.m[row];
        ASSERT_EQ(lib::determinant(m), 0);
        ASSERT_EQ(lib::inverse(m), Mat4{});
    }
    EXPECT_EQ(lib::inverse(Mat4{}), Mat4{});
}

// Saves and replays depend on these bits.
TEST(Geometry, ResultsArePinned) {
    std::uint64_t hash = 0;
    const auto mix_one = [&](const auto& result) {
        for (const float x : components(result)) {
            hash = (std::rotl(hash, 29) ^ std::bit_cast<std::uint32_t>(x)) * 0x9e3779b97f4a7c15u;
        }
    };
    const auto mix = [&](const auto&... results) { (mix_one(results), ...); };
    const auto mix_vectors = [&](auto a, auto b, float t) {
        mix(lib::distance(a, b), lib::cross(a, b), lib::normalize(a), lib::lerp(a, b, t), lib::clamp_length(a, t));
        mix(lib::move_toward(a, b, t), lib::reflect(a, b), lib::project(a, b), lib::angle_between(a, b));
    };
    std::mt19937 random(1);
    for (int i = 0; i < 500; ++i) {
        const auto a = draw<Vec3>(random);
        const auto b = draw<Vec3>(random);
        const auto t = draw<float>(random);
        const auto m = draw<Mat4>(random);
        mix_vectors(a, b, t);
        mix_vectors(Vec2{a.x, a.y}, Vec2{b.x, b.y}, t);
        mix(lib::rotate(Vec2{a.x, a.y}, t), lib::rotate(a, b, t), lib::rotation(a, t), lib::look_at(a, b, {0, 1, 0}));
        mix(lib::perspective(t, a.x, a.y, a.z), lib::orthographic(a.x, b.x, a.y, b.y, a.z, b.z));
        mix(m * m, lib::determinant(m), lib::inverse(m), lib::transform_point(m, a), lib::transform_direction(m, a));
    }
    EXPECT_EQ(hash, 0x71cc157412bae408u);
}

}  // namespace
