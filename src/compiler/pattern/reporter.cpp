#include "compiler/pattern/reporter.hpp"

#include <algorithm>
#include <array>

#include <migoi/detail/text.hpp>

namespace migoi::compiler::pattern {
namespace {

constexpr std::size_t most_megabytes = 16;

}  // namespace

Diagnostic& Reporter::error(Span span, std::string_view message) {
    if (!shows_more_errors()) return unshown_ = {};
    ++errors_shown_;
    return diagnostics_.error(Code::bad_pattern, span, "{}", message);
}

Diagnostic& Reporter::warning(Span span, std::string message) {
    if (warnings_shown_ == most_shown) return unshown_ = {};
    ++warnings_shown_;
    return diagnostics_.warning(Code::pattern_warning, span, std::move(message));
}

bool Reporter::admit_size(std::string_view bytes, std::uint32_t file) {
    if (is_too_large(bytes)) error({file, 0, 0}, fmt::format("this pattern is larger than {} MB", most_megabytes));
    return !is_too_large(bytes);
}

bool is_too_large(std::string_view bytes) { return bytes.size() > most_megabytes << 20; }

std::string printable(std::string_view text, std::size_t most_characters) {
    return detail::printable(text, most_characters);
}

void append_utf8(std::string& text, std::int32_t code) {
    std::array<char, 4> bytes{};
    text.append(bytes.data(), detail::encode_utf8(code, bytes.data()));
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\n"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\n") + 1);
}

}  // namespace migoi::compiler::pattern
