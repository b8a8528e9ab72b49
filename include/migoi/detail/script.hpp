// The one header that generated C++ includes.
#pragma once
#include <migoi/detail/exponential.hpp>
#include <migoi/detail/integer.hpp>
#include <migoi/detail/linking.hpp>
#include <migoi/detail/map.hpp>
#include <migoi/detail/matrix.hpp>
#include <migoi/detail/module.hpp>
#include <migoi/detail/string_lib.hpp>
#include <migoi/detail/tuple.hpp>
#include <migoi/detail/zone.hpp>

// The same generated source builds in every configuration: define MIGOI_DEBUG or MIGOI_FINAL, or neither for release.
#if defined(MIGOI_FINAL)
#define MIGOI_CHECKS 0
#define MIGOI_CONFIG ::migoi::detail::Config::final
#elif defined(MIGOI_DEBUG)
#define MIGOI_CHECKS 1
#define MIGOI_CONFIG ::migoi::detail::Config::debug
#else
#define MIGOI_CHECKS 1
#define MIGOI_CONFIG ::migoi::detail::Config::release
#endif

// A script may leave a variable unused, compare a value with itself or recurse for ever. That is its own business.
#if defined(__GNUC__)
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wunknown-warning-option"
#pragma GCC diagnostic ignored "-Warray-bounds"
#pragma GCC diagnostic ignored "-Wbool-compare"
#pragma GCC diagnostic ignored "-Wconstant-logical-operand"
#pragma GCC diagnostic ignored "-Winfinite-recursion"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wself-assign"
#pragma GCC diagnostic ignored "-Wself-assign-field"
#pragma GCC diagnostic ignored "-Wshift-negative-value"
#pragma GCC diagnostic ignored "-Wshift-overflow"
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#pragma GCC diagnostic ignored "-Wswitch"
#pragma GCC diagnostic ignored "-Wtautological-compare"
#pragma GCC diagnostic ignored "-Wtype-limits"
#pragma GCC diagnostic ignored "-Wunused-but-set-parameter"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wxor-used-as-pow"
#if !defined(__clang__)
// Where a local has a destructor, g++ takes code after a `return` for a way to the function's end.
#pragma GCC diagnostic ignored "-Wreturn-type"
#endif
#endif

#define MIGOI_MODULE(description, files)                                                         \
    {                                                                                            \
        ::migoi::detail::module_interface_version, ::migoi::detail::module_layout, MIGOI_CONFIG, \
            [](float a, float b, float c) { return a * b + c; }, description, files              \
    }

/// Declares `cx` in a routine that calls no other. `key` names the routine in stacks.
#define MIGOI_LEAF(key)                                                                        \
    constexpr ::std::uint64_t migoi_site =                                                     \
        ::migoi::detail::native_site(::migoi::make_id(key, sizeof(key) - 1), -__LINE__);       \
    [[maybe_unused]] ::migoi::detail::Here cx{migoi_call.level, migoi_call.links, migoi_site}; \
    MIGOI_ZONE

/// The same for any other routine, which must also fit the stack and pay for the call.
#define MIGOI_ENTER(key)                 \
    MIGOI_LEAF(key);                     \
    ::migoi::detail::check_depth(cx, 1); \
    MIGOI_TICK

/// The same for a routine whose locals are so large that they count as several levels of the stack.
#define MIGOI_ENTER_LARGE(key, levels)                         \
    MIGOI_LEAF(key);                                           \
    ::migoi::detail::check_depth(cx, levels);                  \
    cx.level = ::migoi::detail::take_levels(cx.level, levels); \
    MIGOI_TICK

/// Pays out of the loop budget: for one turn of a loop, or for a stretch of code that takes as long as several.
#if MIGOI_CHECKS
#define MIGOI_TICK ::migoi::detail::charge(cx)
#define MIGOI_TICKS(turns) ::migoi::detail::charge(cx, turns)
#else
#define MIGOI_TICK static_cast<void>(0)
#define MIGOI_TICKS(turns) static_cast<void>(0)
#endif

/// Suspends unless the wait is already over. `MIGOI_RESUME` comes back here.
#define MIGOI_WAIT(point, wait)                                                                                       \
    f.migoi_resume = point;                                                                                           \
    if (const ::migoi::detail::Flow migoi_flow = wait; migoi_flow != ::migoi::detail::Flow::go_on) return migoi_flow; \
    migoi_resume_##point : static_cast<void>(0)

#define MIGOI_RESUME(point) \
    case point: goto migoi_resume_##point

/// Follows a statement that may have changed this track's state, or cancelled this fiber.
#define MIGOI_LEAVE_IF_INTERRUPTED \
    if (::migoi::lib::interrupted(cx)) return ::migoi::detail::Flow::interrupted

namespace migoi::lib {

// The names that generated code uses without a namespace.
using detail::Asset;
using detail::Bits;
using detail::Call;
using detail::check_index;
using detail::Extern;
using detail::Fixed;
using detail::Frame;
using detail::Link;
using detail::Map;
using detail::ModelFrame;
using detail::ModelTask;
using detail::move;
using detail::NativeRoutine;
using detail::Overridable;
using detail::OverridableTask;
using detail::Task;
using detail::Timer;
using detail::Tuple;
using detail::math::infinity;
using detail::math::not_a_number;
using migoi::Entity;
using migoi::Id;
using migoi::Mat4;
using migoi::Vec2;
using migoi::Vec3;
using std::int16_t;
using std::int64_t;
using std::int8_t;
using std::uint16_t;
using std::uint32_t;
using std::uint64_t;
using std::uint8_t;

using migoi::operator""_id;
constexpr State operator""_state(const char* name, std::size_t size) { return static_cast<State>(make_id(name, size)); }
constexpr Asset operator""_asset(const char* path, std::size_t size) { return static_cast<Asset>(make_id(path, size)); }

/// A string literal that fits inline. Longer ones are made by `text`.
MIGOI_INLINE String operator""_s(const char* literal, std::size_t size) { return String::of_short(literal, size); }

/// Says that a value is copied here, before whatever follows can change the original.
template <class T>
MIGOI_INLINE T copy(const T& value) {
    return value;
}

/// Sets a value to zero without making a temporary one, which could be too large for the stack.
template <class T>
MIGOI_INLINE void reset(T& value) {
    value.~T();
    std::memset(static_cast<void*>(&value), 0, sizeof value);
}

/// `a == b && c == d`, for two fields. One branch is easier to predict than two. And for `&&` g++ may use one wide
/// load, which stalls if the fields have just been stored apart.
MIGOI_INLINE constexpr bool both_equal(int a, int b, int c, int d) { return ((a ^ b) | (c ^ d)) == 0; }
MIGOI_INLINE constexpr bool either_differs(int a, int b, int c, int d) { return !both_equal(a, b, c, d); }

/// Evaluates an expression for its effects alone.
template <class T>
MIGOI_INLINE void discard(const T& /*value*/) {}

}  // namespace migoi::lib
