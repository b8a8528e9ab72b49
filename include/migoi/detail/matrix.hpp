#pragma once
#include <migoi/detail/geometry.hpp>
#include <migoi/detail/real.hpp>
#include <migoi/detail/trigonometry.hpp>
#include <migoi/vec.hpp>

// Built-ins on matrices. Space is right-handed, cameras look along -z, and projections map depth to -1..1.

namespace migoi::detail::math {

/// The transform that takes the axes to `x`, `y` and `z`, and the origin to `origin`.
inline Mat4 affine(Vec3 x, Vec3 y, Vec3 z, Vec3 origin = {}) {
    return {{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, origin.x, origin.y, origin.z, 1}};
}

/// The 2x2 determinant of two rows in columns `column` and `column + 1`. Products of floats are exact in double, so
/// it is rounded only once.
inline double pair_minor(const Mat4& a, int column, int row0, int row1) {
    const float* left = &a.m[column * 4];
    const float* right = left + 4;
    return double{left[row0]} * double{right[row1]} - double{left[row1]} * double{right[row0]};
}

/// Laplace expansion along the first two columns. A sum lost in its own rounding error counts as zero, so every
/// singular matrix is recognised, whatever its scale.
inline double determinant(const Mat4& a) {
    constexpr int even_orders[6][4] = {{0, 1, 2, 3}, {0, 2, 3, 1}, {0, 3, 1, 2},
                                       {1, 2, 0, 3}, {1, 3, 2, 0}, {2, 3, 0, 1}};
    double sum = 0;
    double magnitude = 0;
    for (const auto& rows : even_orders) {
        const double term = pair_minor(a, 0, rows[0], rows[1]) * pair_minor(a, 2, rows[2], rows[3]);
        sum += term;
        magnitude += abs(term);
    }
    return abs(sum) < magnitude * 0x1p-49 ? 0.0 : sum;
}

inline double cofactor(const Mat4& a, int row, int column) {
    // Expands along the other column of the same pair, so the rest is a minor of the opposite pair.
    const float* partner = &a.m[(column ^ 1) * 4];
    const int opposite = column < 2 ? 2 : 0;
    const int i = (row + 1) % 4;
    const int j = (row + 2) % 4;
    const int k = (row + 3) % 4;
    const double sum = double{partner[i]} * pair_minor(a, opposite, j, k) +
                       double{partner[j]} * pair_minor(a, opposite, k, i) +
                       double{partner[k]} * pair_minor(a, opposite, i, j);
    return (row + column) % 2 == 0 ? sum : -sum;
}

}  // namespace migoi::detail::math

namespace migoi::lib {

inline Mat4 translation(Vec3 offset) { return detail::math::affine({1, 0, 0}, {0, 1, 0}, {0, 0, 1}, offset); }
inline Mat4 scaling(Vec3 scale) { return detail::math::affine({scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}); }
inline Mat4 scaling(float scale) { return scaling(Vec3{scale, scale, scale}); }
inline Mat4 identity() { return scaling(1.0f); }

inline Mat4 rotation_x(float turn) {
    const auto [c, s] = from_angle(turn);
    return detail::math::affine({1, 0, 0}, {0, c, s}, {0, -s, c});
}

inline Mat4 rotation_y(float turn) {
    const auto [c, s] = from_angle(turn);
    return detail::math::affine({c, 0, -s}, {0, 1, 0}, {s, 0, c});
}

inline Mat4 rotation_z(float turn) {
    const auto [c, s] = from_angle(turn);
    return detail::math::affine({c, s, 0}, {-s, c, 0}, {0, 0, 1});
}

/// `axis` may have any length; zero gives the identity.
inline Mat4 rotation(Vec3 axis, float turn) {
    const Vec3 unit = normalize(axis);
    if (unit == Vec3{}) return identity();
    const auto [c, s] = from_angle(turn);
    const Vec3 along = unit * (1 - c);
    const Vec3 across = unit * s;
    return detail::math::affine(along * unit.x + Vec3{c, across.z, -across.y},
                                along * unit.y + Vec3{-across.z, c, across.x},
                                along * unit.z + Vec3{across.y, -across.x, c});
}

/// The view matrix, from world to camera space. Singular if `target` is `eye` or the view runs along `up`.
inline Mat4 look_at(Vec3 eye, Vec3 target, Vec3 up) {
    const Vec3 z = normalize(eye - target);
    const Vec3 x = normalize(cross(up, z));
    const Vec3 y = cross(z, x);
    return detail::math::affine({x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z},
                                -Vec3{dot(x, eye), dot(y, eye), dot(z, eye)});
}

/// `fov_y` is the whole vertical angle, and `aspect` is width over height.
inline Mat4 perspective(float fov_y, float aspect, float near_plane, float far_plane) {
    const float zoom = 1 / tan(fov_y * 0.5f);
    const float depth = near_plane - far_plane;
    Mat4 result{};
    result.m[0] = zoom / aspect;
    result.m[5] = zoom;
    result.m[10] = (far_plane + near_plane) / depth;
    result.m[11] = -1;
    result.m[14] = 2 * far_plane * near_plane / depth;
    return result;
}

inline Mat4 orthographic(float left, float right, float bottom, float top, float near_plane, float far_plane) {
    const Vec3 low{left, bottom, near_plane};
    const Vec3 high{right, top, far_plane};
    const Vec3 size = high - low;
    return detail::math::affine({2 / size.x, 0, 0}, {0, 2 / size.y, 0}, {0, 0, -2 / size.z}, -(high + low) / size);
}

inline Mat4 transpose(const Mat4& a) {
    Mat4 result{};
    for (int column = 0; column < 4; ++column) {
        for (int row = 0; row < 4; ++row) result.m[column * 4 + row] = a.m[row * 4 + column];
    }
    return result;
}

inline float determinant(const Mat4& a) { return static_cast<float>(detail::math::determinant(a)); }

/// A singular matrix gives all zeros.
inline Mat4 inverse(const Mat4& a) {
    const double divisor = detail::math::determinant(a);
    Mat4 result{};
    if (divisor == 0) return result;
    for (int column = 0; column < 4; ++column) {
        for (int row = 0; row < 4; ++row) {
            // Adding 0 turns -0 into 0, which prints better.
            result.m[row * 4 + column] = static_cast<float>(detail::math::cofactor(a, row, column) / divisor + 0.0);
        }
    }
    return result;
}

/// `a * p`, followed by the perspective divide unless w is 0.
inline Vec3 transform_point(const Mat4& a, Vec3 p) {
    const float w = a.m[3] * p.x + a.m[7] * p.y + a.m[11] * p.z + a.m[15];
    return w == 1 || w == 0 ? a * p : a * p / w;
}

/// Ignores translation. The result is not normalised.
inline Vec3 transform_direction(const Mat4& a, Vec3 v) {
    return Vec3{a.m[0], a.m[1], a.m[2]} * v.x + Vec3{a.m[4], a.m[5], a.m[6]} * v.y +
           Vec3{a.m[8], a.m[9], a.m[10]} * v.z;
}

inline Vec3 position(const Mat4& a) { return {a.m[12], a.m[13], a.m[14]}; }

}  // namespace migoi::lib
