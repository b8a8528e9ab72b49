#pragma once
#include <migoi/detail/real.hpp>
#include <migoi/detail/trigonometry.hpp>
#include <migoi/vec.hpp>

// Built-ins on vectors. Lengths are square roots of float sums, so they hold from about 1e-19 to 1e19.
// Positive angles turn +x towards +y.

namespace migoi::lib {

inline float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }

inline float length_squared(Vec2 v) { return dot(v, v); }
inline float length_squared(Vec3 v) { return dot(v, v); }
inline float length(Vec2 v) { return sqrt(dot(v, v)); }
inline float length(Vec3 v) { return sqrt(dot(v, v)); }
inline float distance_squared(Vec2 a, Vec2 b) { return length_squared(b - a); }
inline float distance_squared(Vec3 a, Vec3 b) { return length_squared(b - a); }
inline float distance(Vec2 a, Vec2 b) { return length(b - a); }
inline float distance(Vec3 a, Vec3 b) { return length(b - a); }

inline Vec2 abs(Vec2 v) { return {abs(v.x), abs(v.y)}; }
inline Vec3 abs(Vec3 v) { return {abs(v.x), abs(v.y), abs(v.z)}; }
inline Vec2 floor(Vec2 v) { return {floor(v.x), floor(v.y)}; }
inline Vec3 floor(Vec3 v) { return {floor(v.x), floor(v.y), floor(v.z)}; }
inline Vec2 ceil(Vec2 v) { return {ceil(v.x), ceil(v.y)}; }
inline Vec3 ceil(Vec3 v) { return {ceil(v.x), ceil(v.y), ceil(v.z)}; }
inline Vec2 round(Vec2 v) { return {round(v.x), round(v.y)}; }
inline Vec3 round(Vec3 v) { return {round(v.x), round(v.y), round(v.z)}; }
inline Vec2 min(Vec2 a, Vec2 b) { return {min(a.x, b.x), min(a.y, b.y)}; }
inline Vec3 min(Vec3 a, Vec3 b) { return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)}; }
inline Vec2 max(Vec2 a, Vec2 b) { return {max(a.x, b.x), max(a.y, b.y)}; }
inline Vec3 max(Vec3 a, Vec3 b) { return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)}; }
inline Vec2 clamp(Vec2 v, Vec2 lo, Vec2 hi) { return min(max(v, lo), hi); }
inline Vec3 clamp(Vec3 v, Vec3 lo, Vec3 hi) { return min(max(v, lo), hi); }
inline Vec2 lerp(Vec2 a, Vec2 b, float t) { return {lerp(a.x, b.x, t), lerp(a.y, b.y, t)}; }
inline Vec3 lerp(Vec3 a, Vec3 b, float t) { return {lerp(a.x, b.x, t), lerp(a.y, b.y, t), lerp(a.z, b.z, t)}; }

}  // namespace migoi::lib

namespace migoi::detail::math {

template <class Vec>
Vec normalize(Vec v) {
    const float size = lib::length(v);
    return size == 0 ? Vec{} : v / size;
}

template <class Vec>
Vec clamp_length(Vec v, float max_length) {
    if (max_length <= 0) return {};
    const float size = lib::length(v);
    return size > max_length ? v / size * max_length : v;
}

template <class Vec>
Vec step_toward(Vec from, Vec to, float max_step) {
    const Vec gap = to - from;
    const float size = lib::length(gap);
    return size == 0 || size <= max_step ? to : from + gap / size * max_step;
}

template <class Vec>
Vec project(Vec v, Vec onto) {
    const float squared = lib::length_squared(onto);
    return squared == 0 ? Vec{} : onto * (lib::dot(v, onto) / squared);
}

}  // namespace migoi::detail::math

namespace migoi::lib {

/// Zero stays zero.
inline Vec2 normalize(Vec2 v) { return detail::math::normalize(v); }
inline Vec3 normalize(Vec3 v) { return detail::math::normalize(v); }

/// A limit of zero or less gives the zero vector.
inline Vec2 clamp_length(Vec2 v, float max_length) { return detail::math::clamp_length(v, max_length); }
inline Vec3 clamp_length(Vec3 v, float max_length) { return detail::math::clamp_length(v, max_length); }

/// Lands exactly on `to` and stays there. A negative step moves away.
inline Vec2 move_toward(Vec2 from, Vec2 to, float max_step) { return detail::math::step_toward(from, to, max_step); }
inline Vec3 move_toward(Vec3 from, Vec3 to, float max_step) { return detail::math::step_toward(from, to, max_step); }

/// Bounces `v` off a surface. `normal` must have unit length.
inline Vec2 reflect(Vec2 v, Vec2 normal) { return v - normal * (2 * dot(v, normal)); }
inline Vec3 reflect(Vec3 v, Vec3 normal) { return v - normal * (2 * dot(v, normal)); }

/// `onto` may have any length; zero gives zero.
inline Vec2 project(Vec2 v, Vec2 onto) { return detail::math::project(v, onto); }
inline Vec3 project(Vec3 v, Vec3 onto) { return detail::math::project(v, onto); }

/// In 0..pi, and 0 if either vector is zero: adding 0 turns a dot product of -0, which would give pi, into +0.
inline float angle_between(Vec2 a, Vec2 b) { return atan2(abs(cross(a, b)), dot(a, b) + 0.0f); }
inline float angle_between(Vec3 a, Vec3 b) { return atan2(length(cross(a, b)), dot(a, b) + 0.0f); }

/// `v` after a positive quarter turn.
inline Vec2 perpendicular(Vec2 v) { return {-v.y, v.x}; }

/// Measured from +x, in -pi..pi.
inline float angle(Vec2 v) { return atan2(v.y, v.x); }
inline float angle(Vec3 v) { return atan2(v.y, v.x); }
inline Vec2 from_angle(float turn) { return {cos(turn), sin(turn)}; }

inline Vec2 rotate(Vec2 v, float turn) { return v * cos(turn) + perpendicular(v) * sin(turn); }

/// Follows the right-hand rule. `axis` may have any length; zero leaves `v` as it is.
inline Vec3 rotate(Vec3 v, Vec3 axis, float turn) {
    const Vec3 unit = normalize(axis);
    if (unit == Vec3{}) return v;
    const Vec3 along = unit * dot(unit, v);
    return along + (v - along) * cos(turn) + cross(unit, v) * sin(turn);
}

}  // namespace migoi::lib
