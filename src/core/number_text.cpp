#include "core/number_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string_view>

#include <migoi/detail/format.hpp>

namespace migoi::core {
namespace {

constexpr int smallest_plain_exponent = -6;
constexpr int largest_plain_exponent = 20;

/// Rewrites `d.ddde±x` without the exponent, unless that would take a long run of zeros.
std::size_t spell_out(char* text, std::size_t size) {
    char* const first = text + (text[0] == '-' ? 1 : 0);
    char* const mark = std::find(first, text + size, 'e');
    int exponent = 0;
    std::from_chars(mark + (mark[1] == '+' ? 2 : 1), text + size, exponent);
    if (exponent < smallest_plain_exponent || exponent > largest_plain_exponent) return size;

    std::array<char, 24> digits{};
    const auto count = static_cast<int>(std::remove_copy(first, mark, digits.begin(), '.') - digits.begin());
    char* out = first;
    for (int place = std::max(exponent, 0); place >= 0 || exponent - place < count; --place) {
        if (place == -1) *out++ = '.';
        const int index = exponent - place;
        *out++ = index >= 0 && index < count ? digits.at(static_cast<std::size_t>(index)) : '0';
    }
    return static_cast<std::size_t>(out - text);
}

template <class Real>
bool parse_as(std::string_view text, double& out) {
    Real value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return false;
    out = value;
    return true;
}

}  // namespace

std::size_t format_real(char* out, double value, bool single, int decimals) {
    if (!std::isfinite(value)) {
        const std::string_view word = std::isnan(value) ? "nan" : (value < 0 ? "-inf" : "inf");
        return word.copy(out, word.size());
    }
    char* const limit = out + detail::max_real_text;
    if (decimals != detail::shortest_form) {
        return static_cast<std::size_t>(std::to_chars(out, limit, value, std::chars_format::fixed, decimals).ptr - out);
    }
    const char* end = single ? std::to_chars(out, limit, static_cast<float>(value), std::chars_format::scientific).ptr
                             : std::to_chars(out, limit, value, std::chars_format::scientific).ptr;
    return spell_out(out, static_cast<std::size_t>(end - out));
}

std::string real_text(double value, bool single) {
    std::array<char, detail::max_real_text> text{};
    return {text.data(), format_real(text.data(), value, single, detail::shortest_form)};
}

bool parse_real(const char* text, std::size_t size, bool single, double& out) {
    std::string_view number(text, size);
    if (number.starts_with('+') && !number.starts_with("+-")) number.remove_prefix(1);
    return single ? parse_as<float>(number, out) : parse_as<double>(number, out);
}

}  // namespace migoi::core
