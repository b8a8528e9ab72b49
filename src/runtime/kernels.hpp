// The loops over all bodies. Each is written once, in a form that compilers turn into vector instructions, and built
// both for the target and for AVX2. All that they do is exact or rounded lane by lane, so every build gives the same
// bits.
#pragma once
#include <bit>
#include <cstddef>
#include <cstdint>

#include <migoi/vec.hpp>

namespace migoi::runtime {

struct SteeringBlock;

/// Space as cubes, which share a number of buckets.
struct Cubes {
    /// Cubes further from the origin than this are not told apart.
    static constexpr float furthest = 0x1p22F;

    float per_unit;
    std::uint32_t bucket_bits;  ///< From 1 to 31.

    /// The cubes along an axis have consecutive numbers. Adding 1.5 * 2^23 leaves no room for a fraction.
    [[nodiscard]] std::uint32_t number_at(float coordinate) const {
        return std::bit_cast<std::uint32_t>(coordinate * per_unit + 3 * furthest);
    }
    [[nodiscard]] std::uint32_t bucket_of(std::uint32_t x, std::uint32_t y, std::uint32_t z) const {
        return (x * 0x9e3779b1U + y * 0x85ebca77U + z * 0xc2b2ae3dU) >> (32 - bucket_bits);
    }
};

/// The arrays of one call do not overlap.
struct Kernels {
    void (*integrate)(float* pos, float* vel, const float* acc, std::size_t count);
    /// True if any is now above 1.
    bool (*grow_older)(float* age, const float* aging, std::size_t count);
    /// Takes the first `rows` a frame further, and gives how many of them have come to their end.
    std::uint32_t (*steer)(SteeringBlock* blocks, Vec3* vel, std::size_t rows);
    std::int32_t (*union_of)(const std::int32_t* bits, std::size_t count);
    /// A body with a radius above `largest` gets bucket 0.
    void (*find_buckets)(std::uint32_t* buckets, const Vec3* pos, const float* radius, std::size_t count, Cubes cubes,
                         float largest);
};

const Kernels& portable_kernels();
/// The fastest that this processor runs.
const Kernels& kernels();

}  // namespace migoi::runtime
