#include <migoi/detail/exponential.hpp>
#include <migoi/detail/matrix.hpp>
#include <migoi/detail/random.hpp>
#include <migoi/detail/trigonometry.hpp>

#include "core/builtin_table.hpp"

// Adds the overload of `lib::name` that has the given signature.
#define ADD(name, ...) table.add<__VA_ARGS__>(#name, lib::name)

namespace migoi::core {
namespace {

using detail::Site;

template <class T>
void add_integer(BuiltinTable& table) {
    ADD(clamp, T(T, T, T));
    ADD(square, T(T));
    ADD(mod, T(Site, T, T)).effects = effect::faults;
}

template <class T>
void add_real(BuiltinTable& table) {
    ADD(floor, T(T));
    ADD(ceil, T(T));
    ADD(round, T(T));
    ADD(trunc, T(T));
    ADD(fract, T(T));
    ADD(sign, T(T));
    ADD(saturate, T(T));
    ADD(square, T(T));
    ADD(mod, T(T, T));
    ADD(clamp, T(T, T, T));
    ADD(lerp, T(T, T, T));
    ADD(inverse_lerp, T(T, T, T));
    ADD(remap, T(T, T, T, T, T));
    ADD(smoothstep, T(T, T, T));
    ADD(move_toward, T(T, T, T));
    ADD(is_nan, bool(T));
    ADD(is_finite, bool(T));
    ADD(exp, T(T));
    ADD(log, T(T));
    ADD(log2, T(T));
    ADD(log10, T(T));
    ADD(pow, T(T, T));
    ADD(hypot, T(T, T));
}

template <class T>
void add_angles(BuiltinTable& table) {
    ADD(radians, T(T));
    ADD(degrees, T(T));
    ADD(wrap_angle, T(T));
    ADD(angle_difference, T(T, T));
    ADD(lerp_angle, T(T, T, T));
    ADD(turn_toward, T(T, T, T));
    ADD(sin, T(T));
    ADD(cos, T(T));
    ADD(tan, T(T));
    ADD(asin, T(T));
    ADD(acos, T(T));
    ADD(atan, T(T));
    ADD(atan2, T(T, T));
}

template <class V>
void add_vector(BuiltinTable& table) {
    ADD(length_squared, float(V));
    ADD(distance_squared, float(V, V));
    ADD(lerp, V(V, V, float));
    ADD(min, V(V, V));
    ADD(max, V(V, V));
    ADD(abs, V(V));
    ADD(floor, V(V));
    ADD(ceil, V(V));
    ADD(round, V(V));
    ADD(clamp, V(V, V, V));
    ADD(clamp_length, V(V, float));
    ADD(move_toward, V(V, V, float));
    ADD(reflect, V(V, V));
    ADD(project, V(V, V));
    ADD(angle_between, float(V, V));
}

void add_matrix(BuiltinTable& table) {
    using M = const Mat4&;
    table.add<Mat4(M, M)>("+", [](M a, M b) { return a + b; }).cpp = "+";
    table.add<Mat4(M, M)>("-", [](M a, M b) { return a - b; }).cpp = "-";
    table.add<Mat4(M, M)>("*", [](M a, M b) { return a * b; }).cpp = "*";
    table.add<Mat4(M, float)>("*", [](M a, float b) { return a * b; }).cpp = "*";
    table.add<Vec3(M, Vec3)>("*", [](M a, Vec3 b) { return a * b; }).cpp = "*";
    table.add<bool(M, M)>("==", [](M a, M b) { return a == b; }).cpp = "==";
    table.add<bool(M, M)>("!=", [](M a, M b) { return a != b; }).cpp = "!=";
    ADD(identity, Mat4());
    ADD(translation, Mat4(Vec3));
    ADD(scaling, Mat4(Vec3));
    ADD(scaling, Mat4(float));
    ADD(rotation_x, Mat4(float));
    ADD(rotation_y, Mat4(float));
    ADD(rotation_z, Mat4(float));
    ADD(rotation, Mat4(Vec3, float));
    ADD(look_at, Mat4(Vec3, Vec3, Vec3));
    ADD(perspective, Mat4(float, float, float, float));
    ADD(orthographic, Mat4(float, float, float, float, float, float));
    ADD(transpose, Mat4(M));
    ADD(determinant, float(M));
    ADD(inverse, Mat4(M));
    ADD(transform_point, Vec3(M, Vec3));
    ADD(transform_direction, Vec3(M, Vec3));
    ADD(position, Vec3(M));
}

void add_random(BuiltinTable& table) {
    const std::size_t first = table.entries.size();
    ADD(seed_random, void(Site, I64));
    ADD(random, float(Site));
    ADD(random, I32(Site, I32));
    ADD(random, I32(Site, I32, I32));
    ADD(random, float(Site, float));
    ADD(random, float(Site, float, float));
    ADD(chance, bool(Site, float));
    ADD(random_direction, Vec2(Site));
    table.add<double(Site)>("$rand", lib::rand);
    for (Builtin& builtin : std::span(table.entries).subspan(first)) builtin.effects = effect::reads | effect::writes;
}

}  // namespace

void add_math(BuiltinTable& table) {
    add_integer<I32>(table);
    add_integer<U32>(table);
    add_integer<I64>(table);
    add_integer<U64>(table);
    ADD(abs, I64(I64));
    ADD(sign, I64(I64));
    ADD(ipow, I32(I32, I32));
    ADD(ipow, I64(I64, I32));
    add_real<float>(table);
    add_real<double>(table);
    add_angles<float>(table);
    add_angles<double>(table);
    add_vector<Vec2>(table);
    add_vector<Vec3>(table);
    ADD(cross, float(Vec2, Vec2));
    ADD(cross, Vec3(Vec3, Vec3));
    ADD(perpendicular, Vec2(Vec2));
    ADD(angle, float(Vec2));
    ADD(angle, float(Vec3));
    ADD(from_angle, Vec2(float));
    ADD(rotate, Vec2(Vec2, float));
    ADD(rotate, Vec3(Vec3, Vec3, float));
    add_matrix(table);
    add_random(table);
}

}  // namespace migoi::core
