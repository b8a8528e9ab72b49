#include "compiler/syntax/diagnostics.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include <migoi/detail/text.hpp>

namespace migoi::compiler {
namespace {

constexpr std::size_t shown_before = 100;
constexpr std::size_t shown_in_all = 200;

/// How many cells a terminal gives a character: two for those of East Asian scripts.
std::size_t cell_width(std::int32_t code) {
    const bool is_wide = (code >= 0x2e80 && code <= 0xd7a3) || (code >= 0xff01 && code <= 0xff60) || code >= 0x1f300;
    return is_wide ? 2 : 1;
}

/// The source line, cut to a readable length, and under it the marks.
std::string excerpt(Span span, const SourceFile& file) {
    const std::uint32_t number = file.position(span.begin).line;
    const std::string_view line = file.line_text(number);
    const auto line_start = static_cast<std::size_t>(line.data() - file.text().data());
    const std::size_t begin = span.begin - line_start;
    const std::size_t first = begin > shown_before ? begin - shown_before : 0;
    std::string shown;
    std::string marks;
    for (std::size_t at = first; at < std::min(line.size(), first + shown_in_all);) {
        const std::size_t start = at;
        const std::int32_t code = detail::decode_utf8(line.data(), line.size(), at);
        std::array<char, 4> bytes{};
        shown.append(bytes.data(), detail::encode_utf8(code < ' ' || code == 0x7f ? ' ' : code, bytes.data()));
        if (start < begin) marks.append(cell_width(code), ' ');
        if (start > begin && line_start + start < span.end) marks.append(cell_width(code), '~');
        if (start == begin) marks += '^';
    }
    if (begin >= line.size()) marks += '^';
    return fmt::format("{:5} | {}\n      | {}\n", number, shown, marks);
}

std::string located(Span span, std::string_view label, std::string_view message, const Sources& sources) {
    const SourceFile& file = sources[span.file];
    const Position position = file.position(span.begin);
    return fmt::format("{}:{}:{}: {}: {}\n{}", file.path(), position.line, position.column, label, message,
                       excerpt(span, file));
}

}  // namespace

std::span<const std::string_view> code_names() {
#define MIGOI_CODE_NAME(name) std::string_view(#name),
    static constexpr std::array names{MIGOI_DIAGNOSTIC_CODES(MIGOI_CODE_NAME)};
#undef MIGOI_CODE_NAME
    return names;
}

Diagnostic& Diagnostic::suggest(std::string_view word, std::span<const std::string> candidates) {
    const std::string* best = detail::near_miss(word, candidates);
    return best != nullptr ? fix(fmt::format("did you mean `{}`?", *best), {span, *best}) : *this;
}

Diagnostic& Diagnostics::drop(Span span) {
    if (error_count_ == most_errors + 1) {
        all_.push_back({Code::too_large, true, span,
                        fmt::format("there are more than {} errors; the others are not shown", most_errors)});
    }
    return dropped_ = {};
}

void Diagnostics::sort() {
    const auto place = [](const Diagnostic& diagnostic) {
        return std::tuple(diagnostic.span.file, diagnostic.span.begin);
    };
    std::ranges::stable_sort(all_, {}, place);
    const auto repeats = std::unique(all_.begin(), all_.end(), [&](const Diagnostic& left, const Diagnostic& right) {
        return place(left) == place(right) && left.code == right.code;
    });
    all_.erase(repeats, all_.end());
    error_count_ = static_cast<std::size_t>(std::ranges::count(all_, true, &Diagnostic::is_error));
}

std::string to_text(const Diagnostic& diagnostic, const Sources& sources) {
    std::string text = located(diagnostic.span, diagnostic.is_error ? "error" : "warning", diagnostic.message, sources);
    if (!diagnostic.advice.empty()) text += "      = help: " + diagnostic.advice + "\n";
    for (const Diagnostic::Note& note : diagnostic.notes) text += located(note.span, "note", note.message, sources);
    return text;
}

std::string errors_as_text(const Diagnostics& diagnostics, const Sources& sources) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics.all()) {
        if (diagnostic.is_error) text += to_text(diagnostic, sources);
    }
    return text.substr(0, text.find_last_not_of('\n') + 1);
}

}  // namespace migoi::compiler
