// Reports the mistakes in one pattern file.
#pragma once
#include "compiler/syntax/diagnostics.hpp"

namespace migoi::compiler::pattern {

class Reporter {
public:
    explicit Reporter(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    /// Only the first hundred errors, and as many warnings, reach the user.
    Diagnostic& error(Span span, std::string_view message);
    Diagnostic& warning(Span span, std::string message);

    [[nodiscard]] bool has_errors() const { return errors_shown_ > 0; }
    [[nodiscard]] bool shows_more_errors() const { return errors_shown_ < most_shown; }

    /// Reports a file that is too large to be read.
    bool admit_size(std::string_view bytes, std::uint32_t file);

private:
    static constexpr int most_shown = 100;

    Diagnostics& diagnostics_;
    int errors_shown_ = 0;
    int warnings_shown_ = 0;
    Diagnostic unshown_{};
};

bool is_too_large(std::string_view bytes);

}  // namespace migoi::compiler::pattern
