// Values as text: interpolation, `+` on strings, and `print`.
#pragma once
#include <migoi/detail/string.hpp>

namespace migoi::detail {

inline constexpr int max_decimals = 30;
inline constexpr int shortest_form = -1;
inline constexpr std::size_t max_real_text = 400;  ///< The largest double with `max_decimals` fits.

/// `"{x:.2}"`
struct Decimals {
    double value;
    int count;
};

/// A value that is written out by its type's description: an enum, struct, array, handle and so on.
struct Described {
    const void* value;
    Id type;
};

inline void append_real(Site site, String& out, double value, bool single, int decimals) {
    char digits[max_real_text];
    out.append(site, digits, site.api().format_real(digits, value, single, decimals));
}

inline void append_part(Site site, String& out, std::uint64_t value) {
    std::uint32_t count = 1;
    for (std::uint64_t rest = value; rest >= 10; rest /= 10) ++count;
    char* digits = out.extend(site, count);
    for (; count > 0; value /= 10) digits[--count] = static_cast<char>('0' + value % 10);
}

inline void append_part(Site site, String& out, std::int64_t value) {
    const auto bits = static_cast<std::uint64_t>(value);
    if (value < 0) out.append(site, "-", 1);
    append_part(site, out, value < 0 ? 0 - bits : bits);
}

template <std::size_t Size>
MIGOI_INLINE void append_part(Site site, String& out, const char (&literal)[Size]) {
    out.append(site, literal, Size - 1);
}

inline void append_part(Site site, String& out, std::int32_t value) { append_part(site, out, std::int64_t{value}); }
inline void append_part(Site site, String& out, std::uint32_t value) { append_part(site, out, std::uint64_t{value}); }
inline void append_part(Site site, String& out, float value) { append_real(site, out, value, true, shortest_form); }
inline void append_part(Site site, String& out, double value) { append_real(site, out, value, false, shortest_form); }
inline void append_part(Site site, String& out, Decimals part) {
    append_real(site, out, part.value, false, part.count);
}
inline void append_part(Site site, String& out, const String& part) { out.append(site, part.data(), part.size()); }

/// A type of its own, because a string literal would otherwise convert to `bool`.
struct Truth {
    bool value;
};

inline void append_part(Site site, String& out, Truth part) {
    if (part.value) {
        append_part(site, out, "true");
    } else {
        append_part(site, out, "false");
    }
}

inline void append_part(Site site, String& out, Described part) {
    checked(site.api().append_value(site.mark(), out, part.type, part.value));
}

}  // namespace migoi::detail

namespace migoi::lib {

inline detail::Decimals decimals(double value, int count) { return {value, count}; }
inline detail::Truth truth(bool value) { return {value}; }

template <class T>
detail::Described described(const T& value, Id type) {
    return {&value, type};
}

template <class... Parts>
void append_text(detail::Site site, detail::String& out, const Parts&... parts) {
    // clang refuses to fold more than 256.
    [[maybe_unused]] const bool in_order[] = {true, (detail::append_part(site, out, parts), true)...};
}

template <class... Parts>
detail::String text(detail::Site site, const Parts&... parts) {
    detail::String result;
    append_text(site, result, parts...);
    return result;
}

inline void print(detail::Site site, const detail::String& line) {
    site.api().print(site.mark(), line.data(), line.size());
}

[[noreturn]] inline void fail_assert(detail::Site site, const detail::String& why) {
    site.api().fault_with_text(site.mark(), detail::Fault::failed_assert, why.data(), why.size());
    detail::unwind();
}

[[noreturn]] inline void fault(detail::Site site, const detail::String& why) {
    site.api().fault_with_text(site.mark(), detail::Fault::other, why.data(), why.size());
    detail::unwind();
}

}  // namespace migoi::lib
