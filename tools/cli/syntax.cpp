#include "cli/syntax.hpp"

#include <charconv>

#include "core/number_text.hpp"
#include "core/paths.hpp"

namespace migoi::cli {
namespace {

// CLI11's own conversions take `010` as octal, `-1` as a huge seed and `nan` as a rank.

template <class Integer>
std::optional<Integer> parse_count(std::string_view text) {
    Integer value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || text.starts_with('-')) return std::nullopt;
    return value;
}

std::optional<std::int32_t> parse_positive(std::string_view text) {
    const std::optional<std::int32_t> count = parse_count<std::int32_t>(text);
    return count != 0 ? count : std::nullopt;
}

template <class Real>
std::optional<Real> parse_real(std::string_view text) {
    double value = 0;
    if (!core::parse_real(text.data(), text.size(), std::is_same_v<Real, float>, value)) return std::nullopt;
    return static_cast<Real>(value);
}

std::optional<Vec3> parse_point(std::string_view text) {
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) return std::nullopt;
    const std::optional<float> x = parse_real<float>(text.substr(0, comma));
    const std::optional<float> y = parse_real<float>(text.substr(text.find_last_of(", ") + 1));
    const bool has_more = text.find_first_not_of(' ', comma + 1) != text.find_last_of(", ") + 1;
    return x && y && !has_more ? std::optional(Vec3{*x, *y, 0}) : std::nullopt;
}

std::optional<std::filesystem::path> parse_path(std::string_view text) {
    return text.empty() ? std::nullopt : std::optional(path_of(text));
}

std::optional<std::string> parse_name(std::string_view text) {
    return text.empty() ? std::nullopt : std::optional<std::string>(text);
}

}  // namespace

const Syntax<std::int32_t> frame_count{"N", "a whole number from 0 to 2147483647", parse_count<std::int32_t>};
const Syntax<std::int32_t> step_count{"N", "a whole number from 1 to 2147483647", parse_positive};
const Syntax<std::uint64_t> seed_number{"N", "a whole number from 0 to 2^64 - 1", parse_count<std::uint64_t>};
const Syntax<double> double_number{"R", "a number", parse_real<double>};
const Syntax<float> float_number{"S", "a number", parse_real<float>};
const Syntax<Vec3> point{"X,Y", "two numbers with a comma between them", parse_point};
const Syntax<driver::Config> config_name{"NAME", "debug, release or final", driver::config_named};
const Syntax<std::string> any_name{"NAME", "a name", parse_name};
const Syntax<std::filesystem::path> file_name{"FILE", "the name of a file", parse_path};
const Syntax<std::filesystem::path> folder_name{"DIR", "the name of a folder", parse_path};

}  // namespace migoi::cli
