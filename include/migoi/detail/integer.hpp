// Integer arithmetic as scripts define it: it wraps, and nothing is undefined.
#pragma once
#include <migoi/detail/context.hpp>

namespace migoi::detail {

template <class T>
struct UnsignedOf : Identity<T> {};
template <>
struct UnsignedOf<std::int32_t> : Identity<std::uint32_t> {};
template <>
struct UnsignedOf<std::int64_t> : Identity<std::uint64_t> {};

template <class T>
MIGOI_INLINE constexpr auto bits_of(T value) {
    return static_cast<typename UnsignedOf<T>::Type>(value);
}

/// An integer whose `+`, `-` and `*` wrap around. It converts back wherever a plain one is needed.
template <class T>
struct Wrapping {
    T value;

    MIGOI_INLINE constexpr operator T() const { return value; }  // NOLINT(google-explicit-constructor)
    MIGOI_INLINE constexpr Wrapping operator-() const { return {static_cast<T>(0 - bits_of(value))}; }

    template <class Right>
    MIGOI_INLINE constexpr Wrapping operator+(Right right) const {
        return {static_cast<T>(bits_of(value) + bits_of<T>(right))};
    }
    template <class Right>
    MIGOI_INLINE constexpr Wrapping operator-(Right right) const {
        return {static_cast<T>(bits_of(value) - bits_of<T>(right))};
    }
    template <class Right>
    MIGOI_INLINE constexpr Wrapping operator*(Right right) const {
        return {static_cast<T>(bits_of(value) * bits_of<T>(right))};
    }
};

/// The same for a variable, so that `wrap(hp) -= damage` works.
template <class T>
struct WrappingVariable : Wrapping<T> {
    T* variable;

    MIGOI_INLINE void operator+=(T right) const { *variable = *this + right; }
    MIGOI_INLINE void operator-=(T right) const { *variable = *this - right; }
    MIGOI_INLINE void operator*=(T right) const { *variable = *this * right; }
};

template <class T>
MIGOI_INLINE constexpr Wrapping<T> wrapping(T value) {
    return {value};
}

template <class T>
MIGOI_INLINE T quotient(Site site, T left, T right) {
    if (right == 0) [[unlikely]]
        fail(site, Fault::division_by_zero);
    if constexpr (T(-1) < 0) {
        if (right == -1) [[unlikely]]
            return -wrapping(left);
    }
    return left / right;
}

template <class T>
MIGOI_INLINE T remainder(Site site, T left, T right) {
    if (right == 0) [[unlikely]]
        fail(site, Fault::division_by_zero);
    if constexpr (T(-1) < 0) {
        if (right == -1) [[unlikely]]
            return 0;
    }
    return left % right;
}

template <class T>
inline T floored_remainder(Site site, T left, T right) {
    const T rest = remainder(site, left, right);
    return rest != 0 && (rest < 0) != (right < 0) ? rest + right : rest;
}

/// Truncates, saturates, and gives 0 for NaN.
template <class T>
MIGOI_INLINE constexpr T saturating_cast(double value) {
    constexpr bool is_signed = T(-1) < 0;
    constexpr auto highest = static_cast<T>(bits_of(T(-1)) >> (is_signed ? 1 : 0));
    constexpr T lowest = is_signed ? -highest - 1 : 0;
    constexpr double past_highest = static_cast<double>((highest >> 1) + 1) * 2;
    if (value >= past_highest) return highest;
    if (value > static_cast<double>(lowest)) return static_cast<T>(value);
    return value <= static_cast<double>(lowest) ? lowest : 0;
}

template <class T>
inline T integer_power(T base, std::int32_t exponent) {
    if (exponent < 0) return base == 1 || base == -1 ? (exponent % 2 == 0 ? 1 : base) : 0;
    T result = 1;
    for (; exponent != 0; exponent /= 2) {
        if (exponent % 2 != 0) result = wrapping(result) * base;
        base = wrapping(base) * base;
    }
    return result;
}

}  // namespace migoi::detail

namespace migoi::lib {

// Scripts' built-ins are plain overloads rather than templates, so that a `Wrapping` argument converts.
#define MIGOI_INTEGER_BUILTINS(T)                                                                              \
    MIGOI_INLINE T divide(detail::Site site, T left, T right) { return detail::quotient(site, left, right); }  \
    MIGOI_INLINE T modulo(detail::Site site, T left, T right) { return detail::remainder(site, left, right); } \
    inline T mod(detail::Site site, T left, T right) { return detail::floored_remainder(site, left, right); }  \
    MIGOI_INLINE constexpr T shift_left(T value, std::int32_t count) {                                         \
        return static_cast<T>(detail::bits_of(value) << (detail::bits_of(count) % (sizeof(T) * 8)));           \
    }                                                                                                          \
    MIGOI_INLINE constexpr T shift_right(T value, std::int32_t count) {                                        \
        return value >> (detail::bits_of(count) % (sizeof(T) * 8));                                            \
    }                                                                                                          \
    MIGOI_INLINE constexpr T min(T a, T b) { return b < a ? b : a; }                                           \
    MIGOI_INLINE constexpr T max(T a, T b) { return a < b ? b : a; }                                           \
    MIGOI_INLINE constexpr T clamp(T value, T low, T high) { return min(max(value, low), high); }              \
    MIGOI_INLINE constexpr T square(T value) { return detail::wrapping(value) * value; }

#define MIGOI_SIGNED_BUILTINS(T)                                                                                     \
    MIGOI_INLINE constexpr detail::Wrapping<T> wrap(const T& value) { return {value}; }                              \
    MIGOI_INLINE constexpr detail::WrappingVariable<T> wrap(detail::Exactly<T>& value) { return {{value}, &value}; } \
    MIGOI_INLINE constexpr T abs(T value) { return value < 0 ? (-detail::wrapping(value)).value : value; }           \
    MIGOI_INLINE constexpr T sign(T value) { return static_cast<T>(value > 0) - static_cast<T>(value < 0); }         \
    inline T ipow(T base, std::int32_t exponent) { return detail::integer_power(base, exponent); }

MIGOI_INTEGER_BUILTINS(std::int32_t)
MIGOI_INTEGER_BUILTINS(std::uint32_t)
MIGOI_INTEGER_BUILTINS(std::int64_t)
MIGOI_INTEGER_BUILTINS(std::uint64_t)
MIGOI_SIGNED_BUILTINS(std::int32_t)
MIGOI_SIGNED_BUILTINS(std::int64_t)
#undef MIGOI_INTEGER_BUILTINS
#undef MIGOI_SIGNED_BUILTINS

/// Whether a loop gets through `from..to` in steps of `stride`, in either direction, without wrapping round.
MIGOI_INLINE constexpr bool can_count(std::int32_t from, std::int32_t to, std::int32_t stride) {
    return stride > 0 && from < to && from >= INT32_MIN + stride && to <= INT32_MAX - stride &&
           std::int64_t{to} - from <= INT32_MAX;
}

/// The turns of such a loop.
MIGOI_INLINE constexpr std::int32_t count_turns(std::int32_t from, std::int32_t to, std::int32_t stride) {
    return can_count(from, to, stride) ? (to - from - 1) / stride + 1 : 0;
}

/// `&` and `|` on `bool`, which evaluate both sides.
MIGOI_INLINE constexpr bool both(bool left, bool right) { return left && right; }
MIGOI_INLINE constexpr bool either(bool left, bool right) { return left || right; }

MIGOI_INLINE constexpr std::int32_t to_int(double value) { return detail::saturating_cast<std::int32_t>(value); }
MIGOI_INLINE constexpr std::uint32_t to_uint(double value) { return detail::saturating_cast<std::uint32_t>(value); }
MIGOI_INLINE constexpr std::int64_t to_int64(double value) { return detail::saturating_cast<std::int64_t>(value); }
MIGOI_INLINE constexpr std::uint64_t to_uint64(double value) { return detail::saturating_cast<std::uint64_t>(value); }

}  // namespace migoi::lib
