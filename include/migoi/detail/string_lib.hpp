// The built-in functions of strings. Positions and lengths count bytes; letter case and spaces are ASCII's.
#pragma once
#include <migoi/detail/array_lib.hpp>
#include <migoi/detail/format.hpp>

namespace migoi::detail {

inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

inline String substring(Site site, const String& text, std::int32_t from, std::int32_t to) {
    return make_string(site, text.data() + from, static_cast<std::size_t>(to - from));
}

inline bool matches_at(const String& text, std::int32_t at, const String& part) {
    if (at < 0 || part.length() > text.length() - at) return false;
    return part.size() == 0 ||
           (text.data()[at] == *part.data() && std::memcmp(text.data() + at, part.data(), part.size()) == 0);
}

/// Whether a search finds `part` there. It pays as it goes, since one for a part that nearly matches everywhere takes
/// the product of the two lengths. `unpaid` is the work that has added up.
MIGOI_INLINE bool finds_at(Site site, const String& text, std::int32_t at, const String& part, std::uint64_t& unpaid) {
    if (matches_at(text, at, part)) return true;
    unpaid += text.data()[at] == *part.data() ? work::per_item + part.size() / 4 : work::per_comparison;
    if (unpaid < work::least) return false;
    work::pay_in_full(site, unpaid);
    unpaid = 0;
    return false;
}

inline String shift_case(Site site, const String& text, char from, char to) {
    work::pay(site, text.size() * work::per_comparison);
    String result;
    char* out = result.extend(site, text.size());
    for (std::uint32_t i = 0; i < text.size(); ++i) {
        const char c = text.data()[i];
        out[i] = c >= from && c < from + 26 ? static_cast<char>(c - from + to) : c;
    }
    return result;
}

struct Trimmed {
    std::int32_t from;
    std::int32_t to;
};

inline Trimmed trimmed(const String& text) {
    Trimmed range{0, text.length()};
    while (range.from < range.to && is_space(text.data()[range.from])) ++range.from;
    while (range.from < range.to && is_space(text.data()[range.to - 1])) --range.to;
    text.note_work(text.size() * work::per_comparison);
    return range;
}

/// Reads a decimal integer that fills the text, spaces aside, and lies in `-highest - 1..=highest`.
inline bool read_integer(const String& text, std::uint64_t highest, std::int64_t& out) {
    auto [at, end] = trimmed(text);
    const bool negative = at < end && text.data()[at] == '-';
    if (negative || (at < end && text.data()[at] == '+')) ++at;
    if (at == end) return false;
    const std::uint64_t limit = negative ? highest + 1 : highest;
    std::uint64_t value = 0;
    for (; at < end; ++at) {
        const auto digit = static_cast<std::uint64_t>(text.data()[at] - '0');
        if (digit > 9 || value > (limit - digit) / 10) return false;
        value = value * 10 + digit;
    }
    out = static_cast<std::int64_t>(negative ? 0 - value : value);
    return true;
}

inline bool read_real(Site site, const String& text, bool single, double& out) {
    const auto [from, to] = trimmed(text);
    return site.api().parse_real(text.data() + from, static_cast<std::size_t>(to - from), single, out);
}

inline constexpr std::int32_t replacement_character = 0xfffd;

inline bool is_code_point(std::int32_t code) {
    return code >= 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
}

/// Reads the code point at `at` and moves past it. A byte that begins no valid sequence gives U+FFFD.
inline std::int32_t decode_utf8(const char* text, std::size_t size, std::size_t& at) {
    const auto lead = static_cast<unsigned char>(text[at++]);
    if (lead < 0x80) return lead;
    const std::size_t extra = lead >= 0xf0 ? 3 : (lead >= 0xe0 ? 2 : 1);
    if (lead < 0xc2 || lead > 0xf4 || extra > size - at) return replacement_character;
    std::int32_t code = lead & (0x3f >> extra);
    for (std::size_t i = 0; i < extra; ++i) {
        const auto next = static_cast<unsigned char>(text[at + i]);
        if ((next & 0xc0) != 0x80) return replacement_character;
        code = code << 6 | (next & 0x3f);
    }
    const std::int32_t smallest = extra == 3 ? 0x10000 : (extra == 2 ? 0x800 : 0x80);
    if (code < smallest || !is_code_point(code)) return replacement_character;
    at += extra;
    return code;
}

/// Writes up to four bytes and gives their number. What is no code point becomes U+FFFD.
inline std::size_t encode_utf8(std::int32_t code, char* out) {
    if (!is_code_point(code)) code = replacement_character;
    const int extra = code >= 0x10000 ? 3 : (code >= 0x800 ? 2 : (code >= 0x80 ? 1 : 0));
    out[0] = static_cast<char>(extra == 0 ? code : (0xff80 >> extra) | (code >> (6 * extra)));
    for (int i = 1; i <= extra; ++i) out[i] = static_cast<char>(0x80 | ((code >> (6 * (extra - i))) & 0x3f));
    return static_cast<std::size_t>(extra) + 1;
}

}  // namespace migoi::detail

namespace migoi::lib {

using detail::Array;
using detail::Site;
using detail::String;

inline std::int32_t byte_at(Site site, const String& text, std::int32_t index) {
    return static_cast<unsigned char>(text.data()[detail::check_index(site, index, text.size())]);
}

inline std::int32_t index_of(Site site, const String& text, const String& part, std::int32_t from) {
    const std::int32_t last = text.length() - part.length();
    std::uint64_t unpaid = 0;
    for (std::int32_t at = from < 0 ? 0 : from; at <= last; ++at) {
        if (part.size() == 0) return at;
        const void* start = std::memchr(text.data() + at, *part.data(), static_cast<std::size_t>(last - at) + 1);
        const auto next =
            start != nullptr ? static_cast<std::int32_t>(static_cast<const char*>(start) - text.data()) : last;
        detail::work::pay(site, static_cast<std::uint32_t>(next - at) + part.size() / 4);
        if (start == nullptr) break;
        at = next;
        if (detail::finds_at(site, text, at, part, unpaid)) return at;
    }
    return -1;
}

inline std::int32_t last_index_of(Site site, const String& text, const String& part) {
    std::uint64_t unpaid = 0;
    std::int32_t at = text.length() - part.length();
    detail::work::pay(site, part.size());
    while (at >= 0 && !detail::finds_at(site, text, at, part, unpaid)) --at;
    return at < 0 ? -1 : at;
}

inline std::int32_t index_of(Site site, const String& text, const String& part) {
    return index_of(site, text, part, 0);
}
inline bool contains(Site site, const String& text, const String& part) { return index_of(site, text, part, 0) >= 0; }
inline bool starts_with(const String& text, const String& part) {
    text.note_work(part.size());
    return detail::matches_at(text, 0, part);
}
inline bool ends_with(const String& text, const String& part) {
    text.note_work(part.size());
    return detail::matches_at(text, text.length() - part.length(), part);
}

inline String slice(Site site, const String& text, std::int32_t from, std::int32_t to) {
    detail::check_range(site, from, to, text.size());
    return detail::substring(site, text, from, to);
}
inline String slice(Site site, const String& text, std::int32_t from) { return slice(site, text, from, text.length()); }

inline String trim(Site site, const String& text) {
    const auto [from, to] = detail::trimmed(text);
    return detail::substring(site, text, from, to);
}

inline String to_upper(Site site, const String& text) { return detail::shift_case(site, text, 'a', 'A'); }
inline String to_lower(Site site, const String& text) { return detail::shift_case(site, text, 'A', 'a'); }

inline String repeat(Site site, const String& text, std::int32_t times) {
    String result;
    const std::uint64_t size = std::uint64_t{text.size()} * detail::check_size(site, times);
    char* out = result.extend(site, size);
    if (size != 0) std::memcpy(out, text.data(), text.size());
    for (std::uint64_t done = text.size(); done < size; done *= 2)
        std::memcpy(out + done, out, done < size - done ? done : size - done);
    return result;
}

/// Adds whole copies of `padding` while they fit in `width`.
inline String pad_left(Site site, const String& value, std::int32_t width, const String& padding) {
    if (width <= value.length() || padding.size() == 0) return value;
    return text(site, repeat(site, padding, (width - value.length()) / padding.length()), value);
}
inline String pad_right(Site site, const String& value, std::int32_t width, const String& padding) {
    if (width <= value.length() || padding.size() == 0) return value;
    return text(site, value, repeat(site, padding, (width - value.length()) / padding.length()));
}
inline String pad_left(Site site, const String& text, std::int32_t width) {
    return pad_left(site, text, width, String::of_short(" ", 1));
}
inline String pad_right(Site site, const String& text, std::int32_t width) {
    return pad_right(site, text, width, String::of_short(" ", 1));
}

/// Keeps empty pieces. An empty separator gives the code points, each as a string.
inline Array<String> split(Site site, const String& text, const String& separator) {
    Array<String> pieces;
    if (separator.size() == 0) {
        for (std::size_t from = 0, to = 0; from < text.size(); from = to) {
            detail::decode_utf8(text.data(), text.size(), to);
            push(site, pieces, detail::make_string(site, text.data() + from, to - from));
        }
        detail::work::pay(site, pieces.items().size * detail::work::per_item);
        return pieces;
    }
    std::int32_t from = 0;
    for (std::int32_t at = index_of(site, text, separator); at >= 0; at = index_of(site, text, separator, from)) {
        push(site, pieces, detail::substring(site, text, from, at));
        from = at + separator.length();
    }
    push(site, pieces, detail::substring(site, text, from, text.length()));
    detail::work::pay(site, pieces.items().size * detail::work::per_visit);
    return pieces;
}

inline String join(Site site, const Array<String>& pieces, const String& separator) {
    detail::work::pay(site, pieces.items().size * detail::work::per_item * 2);
    String result;
    for (std::int32_t i = 0; i < pieces.length(); ++i) {
        if (i > 0) append_text(site, result, separator);
        append_text(site, result, pieces[i]);
    }
    return result;
}

/// Replaces every occurrence. An empty `part` changes nothing.
inline String replace(Site site, const String& text, const String& part, const String& with) {
    return part.size() == 0 ? text : join(site, split(site, text, part), with);
}

inline std::int64_t parse_int64(const String& text, std::int64_t fallback) {
    detail::read_integer(text, INT64_MAX, fallback);
    return fallback;
}
inline std::int32_t parse_int(const String& text, std::int32_t fallback) {
    std::int64_t value = fallback;
    detail::read_integer(text, INT32_MAX, value);
    return static_cast<std::int32_t>(value);
}
inline double parse_double(Site site, const String& text, double fallback) {
    detail::read_real(site, text, false, fallback);
    return fallback;
}
inline float parse_float(Site site, const String& text, float fallback) {
    double value = fallback;
    detail::read_real(site, text, true, value);
    return static_cast<float>(value);
}
inline bool is_int(const String& text) {
    std::int64_t value = 0;
    return detail::read_integer(text, INT32_MAX, value);
}
inline bool is_number(Site site, const String& text) {
    double value = 0;
    return detail::read_real(site, text, false, value);
}

inline Array<std::int32_t> code_points(Site site, const String& text) {
    detail::work::pay(site, text.size() * detail::work::per_item);
    Array<std::int32_t> codes;
    for (std::size_t at = 0; at < text.size();) push(site, codes, detail::decode_utf8(text.data(), text.size(), at));
    return codes;
}

inline String from_code_point(std::int32_t code) {
    char bytes[4];
    return String::of_short(bytes, detail::encode_utf8(code, bytes));
}

inline String from_code_points(Site site, const Array<std::int32_t>& codes) {
    detail::work::pay(site, codes.items().size * detail::work::per_item * 2);
    String result;
    for (std::int32_t i = 0; i < codes.length(); ++i) append_text(site, result, from_code_point(codes[i]));
    return result;
}

inline Id to_id(const String& text) {
    text.note_work(text.size() * detail::work::per_comparison * 2);
    return make_id(text.data(), text.size());
}

}  // namespace migoi::lib
