#include "runtime/kernels.hpp"

#include <algorithm>
#include <cstring>

#include <migoi/detail/real.hpp>

#include "runtime/steering_block.hpp"

// On Windows, g++ does not align the stack for AVX.
#if MIGOI_GNU_EXTENSIONS && defined(__x86_64__) && !defined(_WIN32)
#define MIGOI_HAS_AVX2_KERNELS 1
#else
#define MIGOI_HAS_AVX2_KERNELS 0
#endif

namespace migoi::runtime {
namespace {

using detail::math::from_bits;
using detail::math::to_bits;

MIGOI_INLINE void integrate(float* __restrict pos, float* __restrict vel, const float* __restrict acc,
                            std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        pos[i] += vel[i] + acc[i] * 0.5F;
        vel[i] += acc[i];
    }
}

MIGOI_INLINE bool grow_older(float* __restrict age, const float* __restrict aging, std::size_t count) {
    int expired = 0;
    for (std::size_t i = 0; i < count; ++i) {
        age[i] += aging[i];
        expired |= age[i] > 1 ? 1 : 0;
    }
    return expired != 0;
}

MIGOI_INLINE std::int32_t union_of(const std::int32_t* bits, std::size_t count) {
    std::int32_t all = 0;
    for (std::size_t i = 0; i < count; ++i) all |= bits[i];
    return all;
}

/// A unit step, exact along the axes. Within an eighth of a turn, five terms of each series are as precise as a float.
MIGOI_INLINE Vec2 heading_of(std::uint32_t direction) {
    constexpr auto radians_per_unit = static_cast<float>(2 * lib::pi / units_per_turn);
    const std::uint32_t quarters = (direction + (1U << 29U)) >> 30U;
    const float x = static_cast<float>(static_cast<std::int32_t>(direction - (quarters << 30U))) * radians_per_unit;
    const float z = x * x;
    const std::uint32_t sine =
        to_bits(x + x * z * (-1.0F / 6 + z * (1.0F / 120 + z * (-1.0F / 5040 + z * (1.0F / 362880)))));
    const std::uint32_t cosine = to_bits(1 + z * (-0.5F + z * (1.0F / 24 + z * (-1.0F / 720 + z * (1.0F / 40320)))));
    const std::uint32_t exchange = (sine ^ cosine) & (0 - (quarters & 1U));
    return {from_bits(sine ^ exchange ^ (quarters & 2U) << 30U),
            from_bits(cosine ^ exchange ^ ((quarters + 3) & 2U) << 30U)};
}

constexpr std::int32_t lanes = SteeringBlock::lanes;

/// Of every lane, steered or not.
MIGOI_INLINE void find_velocities(const SteeringBlock& block, float* __restrict x, float* __restrict y) {
#if MIGOI_GNU_EXTENSIONS
#pragma GCC unroll 1  // Once clang has unrolled it, it makes no vector code of it.
#endif
    for (std::int32_t lane = 0; lane < lanes; ++lane) {
        const std::uint32_t left = static_cast<std::uint32_t>(block.frames_left[lane]) - 1;
        const Vec2 heading = heading_of(static_cast<std::uint32_t>(block.last_direction[lane]) -
                                        static_cast<std::uint32_t>(block.direction_step[lane]) * left);
        const auto steps = static_cast<float>(static_cast<std::int32_t>(left));
        const float speed = block.last_speed[lane] - block.speed_step[lane] * steps;
        x[lane] = heading.x * speed + (block.last_drift_x[lane] - block.drift_x_step[lane] * steps);
        y[lane] = heading.y * speed + (block.last_drift_y[lane] - block.drift_y_step[lane] * steps);
    }
}

MIGOI_INLINE std::uint32_t steer_block(SteeringBlock& block, Vec3* vel, std::int32_t rows) {
    float x[lanes];
    float y[lanes];
    find_velocities(block, x, y);
    std::int32_t least_left = INT32_MAX;
    for (const std::int32_t left : block.frames_left) least_left = left < least_left ? left : least_left;
    if (least_left > 1 && rows >= lanes) {
        for (std::int32_t& left : block.frames_left) --left;
#if MIGOI_GNU_EXTENSIONS
#pragma GCC unroll 8
#endif
        for (std::int32_t lane = 0; lane < lanes; ++lane) {
            vel[lane].x = x[lane];
            vel[lane].y = y[lane];
        }
        return 0;
    }
    std::uint32_t ended = 0;
    for (std::int32_t lane = 0; lane < std::min(rows, lanes); ++lane) {
        if (block.frames_left[lane] == 0) continue;
        ended += --block.frames_left[lane] == 0 ? 1U : 0U;
        vel[lane].x = x[lane];
        vel[lane].y = y[lane];
    }
    return ended;
}

MIGOI_INLINE std::uint32_t steer(SteeringBlock* blocks, Vec3* vel, std::size_t rows) {
    constexpr std::int32_t no_frames[lanes] = {};
    std::uint32_t ended = 0;
    for (std::size_t row = 0; row < rows; row += lanes, ++blocks) {
        if (std::memcmp(blocks->frames_left, no_frames, sizeof no_frames) != 0)
            ended += steer_block(*blocks, vel + row, static_cast<std::int32_t>(rows - row));
    }
    return ended;
}

MIGOI_INLINE void find_buckets(std::uint32_t* __restrict buckets, const Vec3* __restrict pos,
                               const float* __restrict radius, std::size_t count, Cubes cubes, float largest) {
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t bucket =
            cubes.bucket_of(cubes.number_at(pos[i].x), cubes.number_at(pos[i].y), cubes.number_at(pos[i].z));
        buckets[i] = bucket & (std::uint32_t{radius[i] > largest} - 1);
    }
}

#if MIGOI_HAS_AVX2_KERNELS
template <auto Loop, class Result, class... Parameters>
[[gnu::target("avx2")]] Result with_avx2(Parameters... arguments) {
    return Loop(arguments...);
}

constexpr Kernels avx2{with_avx2<integrate>, with_avx2<grow_older>, with_avx2<steer>, with_avx2<union_of>,
                       with_avx2<find_buckets>};

bool has_avx2() {
    __builtin_cpu_init();  // A world may step before the game's static objects are all made.
    return __builtin_cpu_supports("avx2");
}
#endif

constexpr Kernels portable{integrate, grow_older, steer, union_of, find_buckets};

}  // namespace

const Kernels& portable_kernels() { return portable; }

const Kernels& kernels() {
#if MIGOI_HAS_AVX2_KERNELS
    static const Kernels& best = has_avx2() ? avx2 : portable;
    return best;
#else
    return portable;
#endif
}

}  // namespace migoi::runtime
