// The loops over bodies give the same bits with every set of instructions, and those of plain scalar code.
#include "runtime/kernels.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <random>

#include "runtime/steering_block.hpp"

namespace migoi::runtime {
namespace {

/// Processors disagree on the sign and payload of a NaN, and nothing shows them.
std::vector<std::uint32_t> bits_of(const std::vector<float>& numbers) {
    std::vector<std::uint32_t> bits;
    bits.reserve(numbers.size());
    for (const float number : numbers) bits.push_back(std::bit_cast<std::uint32_t>(std::isnan(number) ? NAN : number));
    return bits;
}

class EachKernel : public ::testing::TestWithParam<const Kernels*> {
protected:
    std::int32_t whole() { return static_cast<std::int32_t>(random_()); }
    /// Any bits at all, or else a number of an ordinary size.
    float number() {
        return random_() % 4 == 0 ? std::bit_cast<float>(whole()) : static_cast<float>(whole()) * 0x1p-30F;
    }
    std::vector<float> numbers(std::size_t count) {
        std::vector<float> all(count);
        for (float& each : all) each = number();
        return all;
    }

    const Kernels& kernel = *GetParam();

private:
    std::mt19937 random_{1};
};

TEST_P(EachKernel, MovesAsScalarCodeDoes) {
    for (std::size_t count = 0; count < 150; ++count) {
        std::vector<float> pos = numbers(count + 1);
        std::vector<float> vel = numbers(count + 1);
        std::vector<float> age(count + 1, 0.5F);
        const std::vector<float> acc = numbers(count + 1);
        std::vector<float> aging(count + 1, 0.5F);
        aging[count * 7 % 11 % (count + 1)] = count % 2 == 0 ? 0.51F : NAN;
        auto [expected_pos, expected_vel, expected_age] = std::tuple(pos, vel, age);
        bool has_expired = false;
        for (std::size_t i = 0; i < count; ++i) {
            expected_pos[i] += vel[i] + acc[i] * 0.5F;
            expected_vel[i] += acc[i];
            has_expired |= (expected_age[i] += aging[i]) > 1;
        }
        kernel.integrate(pos.data(), vel.data(), acc.data(), count);
        ASSERT_EQ(kernel.grow_older(age.data(), aging.data(), count), has_expired);
        ASSERT_EQ(bits_of(pos), bits_of(expected_pos));
        ASSERT_EQ(bits_of(vel), bits_of(expected_vel));
        ASSERT_EQ(bits_of(age), bits_of(expected_age));
    }
}

TEST_P(EachKernel, SiftsAsScalarCodeDoes) {
    const Cubes cubes{3.7F, 12};
    for (std::size_t count = 1; count < 150; ++count) {
        const std::vector<float> radii = numbers(count);
        std::vector<Vec3> pos(count);
        std::vector<std::uint32_t> expected;
        for (std::size_t i = 0; i < count; ++i) {
            for (float* along : {&pos[i].x, &pos[i].y, &pos[i].z}) *along = static_cast<float>(whole()) * 0x1p-20F;
            const std::uint32_t bucket =
                cubes.bucket_of(cubes.number_at(pos[i].x), cubes.number_at(pos[i].y), cubes.number_at(pos[i].z));
            expected.push_back(radii[i] > 1 ? 0 : bucket);
        }
        std::vector<std::uint32_t> buckets(count);
        kernel.find_buckets(buckets.data(), pos.data(), radii.data(), count, cubes, 1);
        ASSERT_EQ(buckets, expected);

        std::vector<std::int32_t> bits(count + 1, 1);
        bits[count / 3] = INT32_MIN | 1;
        bits[count - 1] |= 2;
        bits[count] = 4;
        ASSERT_EQ(kernel.union_of(bits.data(), count), INT32_MIN | 3);
    }
}

TEST_P(EachKernel, SteersPreciselyAndToTheSameBitsEverywhere) {
    constexpr std::size_t lanes = SteeringBlock::lanes;
    constexpr std::size_t rows = 4003;
    constexpr Vec3 untouched{5, 6, 7};
    std::vector<SteeringBlock> blocks(rows / lanes + 1);
    for (std::size_t row = 0; row < blocks.size() * lanes; ++row) {
        SteeringBlock& block = blocks[row / lanes];
        block.frames_left[row % lanes] =
            row % 100 < 80 ? static_cast<std::int32_t>(row % 3 + (row < rows / 2 ? 0 : 2)) : 0;
        block.last_direction[row % lanes] = row % 5 == 0 ? whole() & -0x40000000 : whole();
        block.direction_step[row % lanes] = whole();
        block.last_speed[row % lanes] = 1;
        block.speed_step[row % lanes] = 0.25F;
    }
    const std::vector<SteeringBlock> before = blocks;
    std::vector<Vec3> vel(blocks.size() * lanes, untouched);
    std::uint32_t ended = kernel.steer(blocks.data(), vel.data(), rows);
    std::uint64_t hash = 0;
    for (std::size_t row = 0; row < vel.size(); ++row) {
        const SteeringBlock& block = before[row / lanes];
        const std::int32_t left = row < rows ? block.frames_left[row % lanes] - 1 : -1;
        hash = (hash * 31 + std::bit_cast<std::uint32_t>(vel[row].x)) * 31 + std::bit_cast<std::uint32_t>(vel[row].y);
        if (left < 0) {
            ASSERT_EQ(vel[row], untouched);
            continue;
        }
        ASSERT_EQ(blocks[row / lanes].frames_left[row % lanes], left);
        ended -= left == 0 ? 1 : 0;
        const double units = block.last_direction[row % lanes] - 1.0 * left * block.direction_step[row % lanes];
        const double angle = units / units_per_turn * 2 * std::numbers::pi;
        const double tolerance = left == 0 && row % 5 == 0 ? 1e-15 : 1.5e-7;
        ASSERT_NEAR(vel[row].x, std::sin(angle) * (1 - 0.25 * left), tolerance);
        ASSERT_NEAR(vel[row].y, -std::cos(angle) * (1 - 0.25 * left), tolerance);
        ASSERT_EQ(vel[row].z, untouched.z);
    }
    EXPECT_EQ(ended, 0U);
    EXPECT_EQ(hash, 9817749390546918128U) << "That of a build without vector instructions.";
}

INSTANTIATE_TEST_SUITE_P(Builds, EachKernel, ::testing::Values(&portable_kernels(), &kernels()),
                         [](const auto& test) { return test.index == 0 ? "portable" : "best"; });

}  // namespace
}  // namespace migoi::runtime
