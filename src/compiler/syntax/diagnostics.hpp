// What the compiler tells the user about a mistake.
#pragma once
#include <fmt/core.h>

#include <optional>
#include <span>

#include "compiler/syntax/source.hpp"

// Every kind of diagnostic. A test checks that each is triggered by some file in `tests/errors`.
// clang-format off
#define MIGOI_DIAGNOSTIC_CODES(X) \
    X(bad_character) X(bad_number) X(bad_string) X(unclosed_comment) X(expected) X(foreign_syntax) X(too_deep) \
    X(bad_modifier) X(bad_import) X(bad_pattern) X(pattern_warning) X(unknown_name) X(unknown_type) \
    X(unknown_member) X(duplicate) X(not_accessible) X(cycle) X(bad_type) X(too_large) X(missing_override) \
    X(bad_override) X(type_mismatch) X(no_overload) X(ambiguous) X(bad_operands) X(not_a_value) X(not_constant) \
    X(not_assignable) X(needs_instance) X(missing_return) X(bad_return) X(bad_jump) X(bad_wait) X(bad_goto) \
    X(missing_semicolon) X(task_not_awaited) X(no_effect) X(bad_debug) X(bad_main)
// clang-format on

namespace migoi::compiler {

enum class Code : std::uint8_t {
#define MIGOI_CODE(name) name,
    MIGOI_DIAGNOSTIC_CODES(MIGOI_CODE)
#undef MIGOI_CODE
};

std::span<const std::string_view> code_names();

struct Edit {
    Span span;
    std::string replacement;
};

struct Diagnostic {
    struct Note {
        Span span;
        std::string message;
    };

    Code code;
    bool is_error;
    Span span;
    std::string message;
    std::vector<Note> notes;
    std::string advice;
    std::optional<Edit> edit;

    Diagnostic& note(Span where, std::string text) {
        notes.push_back({where, std::move(text)});
        return *this;
    }
    Diagnostic& help(std::string text) {
        advice = std::move(text);
        return *this;
    }
    /// Advice that an editor can carry out.
    Diagnostic& fix(std::string text, Edit change) {
        edit = std::move(change);
        return help(std::move(text));
    }

    /// Offers the candidate that is most like the misspelt word at `span`, if any is close.
    Diagnostic& suggest(std::string_view word, std::span<const std::string> candidates);
};

class Diagnostics {
public:
    /// Further errors are counted and dropped.
    static constexpr std::size_t most_errors = 1000;

    /// The reference lasts until `sort`.
    template <class... Arguments>
    Diagnostic& error(Code code, Span span, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        if (++error_count_ > most_errors) return drop(span);
        return all_.emplace_back(
            Diagnostic{code, true, span, fmt::format(format, std::forward<Arguments>(arguments)...)});
    }
    Diagnostic& warning(Code code, Span span, std::string message) {
        return all_.emplace_back(Diagnostic{code, false, span, std::move(message)});
    }

    void add(const Diagnostics& others) {
        all_.insert(all_.end(), others.all_.begin(), others.all_.end());
        error_count_ += others.error_count_;
    }

    /// For the next error. A suggestion may look at every name of the program, so only the first errors get one.
    [[nodiscard]] bool wants_suggestions() const { return error_count_ < most_errors / 10; }

    [[nodiscard]] std::size_t error_count() const { return error_count_; }
    [[nodiscard]] const std::deque<Diagnostic>& all() const { return all_; }

    /// Puts them in source order, and keeps one of those that say the same at the same place.
    void sort();

private:
    Diagnostic& drop(Span span);

    std::deque<Diagnostic> all_;
    Diagnostic dropped_{};
    std::size_t error_count_ = 0;
};

/// `file:line:column: error: message`, the line with a caret, then the notes and the advice.
std::string to_text(const Diagnostic& diagnostic, const Sources& sources);

/// The text of all the errors, without the warnings and without a newline at the end.
std::string errors_as_text(const Diagnostics& diagnostics, const Sources& sources);

}  // namespace migoi::compiler
