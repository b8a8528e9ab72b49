#include "compiler/pattern/reporter.hpp"

#include "compiler/pattern/limits.hpp"

namespace migoi::compiler::pattern {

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
    if (is_too_large(bytes)) error({file, 0, 0}, fmt::format("this pattern is larger than {} MiB", most_mebibytes));
    return !is_too_large(bytes);
}

bool is_too_large(std::string_view bytes) { return bytes.size() > most_mebibytes << 20; }

}  // namespace migoi::compiler::pattern
