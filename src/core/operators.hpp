// The built-ins that have an instruction of their own: operators, conversions and the hottest functions.
//
// X(instruction, script name, C++ spelling, effects, result, a, b, expression), where `b` may be `Unused`. From this
// one list come the checker's overloads, the constant folder, the instructions and the generated C++. See
// `Builtin::cpp` for the spellings. A name that begins with `$` is the compiler's own.
#pragma once
#include <migoi/detail/entities.hpp>
#include <migoi/detail/geometry.hpp>
#include <migoi/detail/integer.hpp>
#include <migoi/detail/real.hpp>
#include <migoi/detail/string.hpp>

namespace migoi::core {

struct Unused {};
using I8 = std::int8_t;
using U8 = std::uint8_t;
using I16 = std::int16_t;
using U16 = std::uint16_t;
using I32 = std::int32_t;
using U32 = std::uint32_t;
using I64 = std::int64_t;
using U64 = std::uint64_t;

}  // namespace migoi::core

// clang-format off
#define MIGOI_EQUALITY(X, t, T) \
    X(eq_##t, "==", "==", pure, bool, T, T, a == b) \
    X(ne_##t, "!=", "!=", pure, bool, T, T, a != b)

#define MIGOI_COMPARISONS(X, t, T) \
    MIGOI_EQUALITY(X, t, T) \
    X(lt_##t, "<", "<", pure, bool, T, T, a < b) \
    X(le_##t, "<=", "<=", pure, bool, T, T, a <= b) \
    X(gt_##t, ">", ">", pure, bool, T, T, a > b) \
    X(ge_##t, ">=", ">=", pure, bool, T, T, a >= b)

#define MIGOI_MIN_MAX(X, t, T) \
    X(min_##t, "min", "$min({0}, {1})", pure, T, T, T, lib::min(a, b)) \
    X(max_##t, "max", "$max({0}, {1})", pure, T, T, T, lib::max(a, b))

// `wrap` is "wrap" for the signed types, whose C++ operators do not wrap by themselves. The `$` forms of division and
// shifts are for a constant right side that needs no check.
#define MIGOI_INTEGER_OPERATORS(X, t, T, wrap) \
    MIGOI_COMPARISONS(X, t, T) \
    MIGOI_MIN_MAX(X, t, T) \
    X(add_##t, "+", wrap "+", pure, T, T, T, detail::wrapping(a) + b) \
    X(sub_##t, "-", wrap "-", pure, T, T, T, detail::wrapping(a) - b) \
    X(mul_##t, "*", wrap "*", pure, T, T, T, detail::wrapping(a) * b) \
    X(neg_##t, "-", wrap "-", pure, T, T, Unused, -detail::wrapping(a)) \
    X(div_##t, "/", "$divide(cx, {0}, {1})", faults, T, T, T, lib::divide(site, a, b)) \
    X(rem_##t, "%", "$modulo(cx, {0}, {1})", faults, T, T, T, lib::modulo(site, a, b)) \
    X(safe_div_##t, "$/", "/", pure, T, T, T, a / b) \
    X(safe_rem_##t, "$%", "%", pure, T, T, T, a % b) \
    X(shl_##t, "<<", "$shift_left({0}, {1})", pure, T, T, I32, lib::shift_left(a, b)) \
    X(shr_##t, ">>", "$shift_right({0}, {1})", pure, T, T, I32, lib::shift_right(a, b)) \
    X(safe_shl_##t, "$<<", "<<", pure, T, T, I32, a << b) \
    X(safe_shr_##t, "$>>", ">>", pure, T, T, I32, a >> b) \
    X(and_##t, "&", "&", pure, T, T, T, a & b) \
    X(or_##t, "|", "|", pure, T, T, T, a | b) \
    X(xor_##t, "^", "^", pure, T, T, T, a ^ b) \
    X(not_##t, "~", "~", pure, T, T, Unused, ~a)

#define MIGOI_ARITHMETIC(X, t, T) \
    X(add_##t, "+", "+", pure, T, T, T, a + b) \
    X(sub_##t, "-", "-", pure, T, T, T, a - b) \
    X(mul_##t, "*", "*", pure, T, T, T, a * b) \
    X(div_##t, "/", "/", pure, T, T, T, a / b) \
    X(neg_##t, "-", "-", pure, T, T, Unused, -a)

#define MIGOI_REAL_OPERATORS(X, t, T) \
    MIGOI_COMPARISONS(X, t, T) \
    MIGOI_MIN_MAX(X, t, T) \
    MIGOI_ARITHMETIC(X, t, T) \
    X(rem_##t, "%", "$fmod({0}, {1})", pure, T, T, T, lib::fmod(a, b)) \
    X(sqrt_##t, "sqrt", "$sqrt({0})", pure, T, T, Unused, lib::sqrt(a)) \
    X(abs_##t, "abs", "$abs({0})", pure, T, T, Unused, lib::abs(a))

#define MIGOI_VECTOR_OPERATORS(X, t, T) \
    MIGOI_EQUALITY(X, t, T) \
    MIGOI_ARITHMETIC(X, t, T) \
    X(scale_##t, "*", "*", pure, T, T, float, a * b) \
    X(scale_left_##t, "*", "*", pure, T, float, T, a * b) \
    X(shrink_##t, "/", "/", pure, T, T, float, a / b) \
    X(dot_##t, "dot", "$dot({0}, {1})", pure, float, T, T, lib::dot(a, b)) \
    X(length_##t, "length", "$length({0})", pure, float, T, Unused, lib::length(a)) \
    X(distance_##t, "distance", "$distance({0}, {1})", pure, float, T, T, lib::distance(a, b)) \
    X(normalize_##t, "normalize", "$normalize({0})", pure, T, T, Unused, lib::normalize(a))

#define MIGOI_CAST(X, from, From, to, To) \
    X(from##_to_##to, "$convert", "static_cast<{R}>({0})", pure, To, From, Unused, static_cast<To>(a))

#define MIGOI_TRUNCATIONS(X, from, From) \
    X(from##_to_i32, "$convert", "$to_int({0})", pure, I32, From, Unused, lib::to_int(a)) \
    X(from##_to_u32, "$convert", "$to_uint({0})", pure, U32, From, Unused, lib::to_uint(a)) \
    X(from##_to_i64, "$convert", "$to_int64({0})", pure, I64, From, Unused, lib::to_int64(a)) \
    X(from##_to_u64, "$convert", "$to_uint64({0})", pure, U64, From, Unused, lib::to_uint64(a))

#define MIGOI_INTEGER_CASTS(X, from, From, a_, A, b_, B, c_, C) \
    MIGOI_CAST(X, from, From, a_, A) MIGOI_CAST(X, from, From, b_, B) MIGOI_CAST(X, from, From, c_, C) \
    MIGOI_CAST(X, from, From, f32, float) MIGOI_CAST(X, from, From, f64, double)

#define MIGOI_STORAGE_CASTS(X, t, T) MIGOI_CAST(X, t, T, i32, I32) MIGOI_CAST(X, i32, I32, t, T)

#define MIGOI_OPERATORS(X) \
    MIGOI_INTEGER_OPERATORS(X, i32, I32, "wrap") \
    MIGOI_INTEGER_OPERATORS(X, u32, U32, "") \
    MIGOI_INTEGER_OPERATORS(X, i64, I64, "wrap") \
    MIGOI_INTEGER_OPERATORS(X, u64, U64, "") \
    MIGOI_REAL_OPERATORS(X, f32, float) \
    MIGOI_REAL_OPERATORS(X, f64, double) \
    MIGOI_VECTOR_OPERATORS(X, vec2, Vec2) \
    MIGOI_VECTOR_OPERATORS(X, vec3, Vec3) \
    MIGOI_EQUALITY(X, bool, bool) \
    X(not_bool, "!", "!", pure, bool, bool, Unused, !a) \
    X(and_bool, "&", "$both({0}, {1})", pure, bool, bool, bool, lib::both(a, b)) \
    X(or_bool, "|", "$either({0}, {1})", pure, bool, bool, bool, lib::either(a, b)) \
    X(xor_bool, "^", "!=", pure, bool, bool, bool, a != b) \
    X(abs_i32, "abs", "$abs({0})", pure, I32, I32, Unused, lib::abs(a)) \
    X(sign_i32, "sign", "$sign({0})", pure, I32, I32, Unused, lib::sign(a)) \
    MIGOI_INTEGER_CASTS(X, i32, I32, u32, U32, i64, I64, u64, U64) \
    MIGOI_INTEGER_CASTS(X, u32, U32, i32, I32, i64, I64, u64, U64) \
    MIGOI_INTEGER_CASTS(X, i64, I64, i32, I32, u32, U32, u64, U64) \
    MIGOI_INTEGER_CASTS(X, u64, U64, i32, I32, u32, U32, i64, I64) \
    MIGOI_TRUNCATIONS(X, f32, float) \
    MIGOI_TRUNCATIONS(X, f64, double) \
    MIGOI_CAST(X, f32, float, f64, double) \
    MIGOI_CAST(X, f64, double, f32, float) \
    MIGOI_CAST(X, bool, bool, i32, I32) \
    MIGOI_STORAGE_CASTS(X, i8, I8) \
    MIGOI_STORAGE_CASTS(X, u8, U8) \
    MIGOI_STORAGE_CASTS(X, i16, I16) \
    MIGOI_STORAGE_CASTS(X, u16, U16) \
    X(to_entity, "$to_entity", "$to_entity({0})", pure, Entity, Entity, Unused, lib::to_entity(a)) \
    X(is_null, "$is_null", "$is_null(cx, {0})", reads, bool, Entity, Unused, lib::is_null(site, a)) \
    X(same_handle, "$same", "$same(cx, {0}, {1})", reads, bool, Entity, Entity, lib::same(site, a, b))
// clang-format on
