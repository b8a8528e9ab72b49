#include "compiler/editor/unfinished.hpp"

#include "compiler/syntax/parse.hpp"

namespace migoi::compiler::editor {
namespace {

/// 1 for a token that opens something, and -1 for one that closes it.
int depth_change(const Token& token) {
    if (token.kind == Token::Kind::string_begin || token.kind == Token::Kind::hole_begin) return 1;
    if (token.kind == Token::Kind::string_end || token.kind == Token::Kind::hole_end) return -1;
    if (token.kind != Token::Kind::symbol) return 0;
    return is_among(token.text, {"(", "[", "{"}) ? 1 : (is_among(token.text, {")", "]", "}"}) ? -1 : 0);
}

std::string_view closer_of(std::string_view opener) {
    if (opener == "(") return ")";
    if (opener == "[") return "]";
    return opener == "{" ? "}" : "\"";
}

}  // namespace

Unfinished::Unfinished(std::string_view text, Span replaced) {
    // A string whose hole is still open is one invalid token.
    for (const char* closers : {"", "}", "}\""}) {
        lexed_ = std::make_unique<Lexed>(
            fmt::format("{}{}{}{}", text.substr(0, replaced.begin), cursor_name, closers, text.substr(replaced.end)));
        at_ = lexed_->index_at(replaced.begin);
        if (is_in_code()) return;
    }
}

bool Unfinished::follows_number() const {
    return before(1) == "." && at_ >= 2 && lexed_->tokens[at_ - 2].kind == Token::Kind::integer;
}

bool Unfinished::is_at_start(std::size_t distance) const {
    return at_ == distance || is_among(before(distance + 1), {";", "{", "}", "private", "export", "static", "override",
                                                              "initial", "final", "debug", "pure", "extern"});
}

bool Unfinished::names_attached_model() const {
    const std::optional<Call> around = call();
    if (!around || part_of(text(), around->name) != "attach") return false;
    const bool is_method = text().substr(0, around->name.begin).ends_with('.');
    return before(1) == (is_method ? "(" : ",") && open_brackets().front() == lexed_->index_at(around->name.end);
}

bool Unfinished::opens_literal(std::size_t brace) const {
    const std::string_view name = lexed_->at(brace - 1);
    return is_word(name) && !is_among(name, {"else", "race", "sync", "defer", "enter", "exit", "init", "with"}) &&
           !is_among(lexed_->at(brace - 2),
                     {"model", "state", "track", "on", "struct", "event", "enum", "component"}) &&
           lexed_->at(brace - 4) != "model";
}

std::vector<std::size_t> Unfinished::open_brackets() const {
    std::vector<std::size_t> open;
    int closed = 0;
    int semicolons = 0;
    for (std::size_t index = at_; index-- > 0;) {
        const int change = depth_change(lexed_->tokens[index]);
        if (closed == 0 && lexed_->at(index) == ";") ++semicolons;
        if (closed == 0 && change > 0) {
            const bool opens_block = lexed_->at(index) == "{" && !opens_literal(index);
            if (opens_block || (semicolons > 0 && lexed_->at(index - 1) != "for")) break;
            open.push_back(index);
        } else {
            closed -= change;
        }
    }
    return open;
}

std::vector<std::string> Unfinished::attempts() const {
    const std::uint32_t end = lexed_->tokens[at_].span.end;
    const bool lacks_braces = names_attached_model() && lexed_->at(at_ + 1) != "{";
    const std::string head = text().substr(0, end) + (lacks_braces ? "{}" : "");
    std::vector<std::string> all;
    const auto attempt = [&](const std::string& added, std::size_t rest) {
        all.push_back(head + added + text().substr(rest));
    };
    if (names_handled_event()) attempt(is_among(lexed_->at(at_ + 1), {"(", "{"}) ? "" : " {}", end);
    for (const char* tail : {"", ";", ": 0", " name", " name;", " {};"}) attempt(tail, end);

    std::string closers;
    for (const std::size_t index : open_brackets()) closers += closer_of(lexed_->tokens[index].text);
    std::size_t next = at_ + 1;
    const auto ends_part = [&](const Token& token) { return token.starts_line || token.kind == Token::Kind::end; };
    while (!ends_part(lexed_->tokens[next]) && !is_among(lexed_->at(next), {";", "{", "}"})) ++next;
    const std::uint32_t rest = lexed_->tokens[next - 1].span.end;
    for (const char* tail : {"", ": 0", " name", ";"}) {
        for (const char* ending : {";", " {}"}) attempt(tail + closers + ending, rest);
    }
    return all;
}

std::optional<std::string> Unfinished::finished() const {
    std::optional<std::string> best;
    std::size_t fewest_errors = SIZE_MAX;
    for (std::string& attempt : attempts()) {
        Sources sources;
        sources.emplace_back("", attempt);
        Diagnostics diagnostics;
        const bool is_lost = parse(sources, 0, diagnostics).lost_words.contains(std::string(cursor_name));
        if (is_lost || diagnostics.error_count() >= fewest_errors) continue;
        fewest_errors = diagnostics.error_count();
        best = std::move(attempt);
        if (fewest_errors == 0 || names_handled_event()) break;
    }
    return best;
}

std::optional<Unfinished::Call> Unfinished::call() const {
    const std::vector<std::size_t> open = open_brackets();
    const auto bracket = std::ranges::find_if(open, [&](std::size_t index) {
        const std::string_view name = lexed_->at(index - 1);
        return lexed_->at(index) == "(" && is_word(name) &&
               !is_among(name, {"if", "while", "for", "switch", "every", "return", "var", "until", "wait"});
    });
    if (bracket == open.end()) return std::nullopt;
    Call found{lexed_->tokens[*bracket - 1].span, 0, lexed_->tokens[at_].span.end};
    int depth = 0;
    for (std::size_t index = *bracket; index < lexed_->tokens.size() && lexed_->at(index) != ";"; ++index) {
        depth += depth_change(lexed_->tokens[index]);
        if (depth == 1 && index < at_ && lexed_->at(index) == ",") ++found.argument;
        if (depth == 0 && lexed_->at(index) == ")") found.end = lexed_->tokens[index].span.end;
        if (depth == 0) break;
    }
    return found;
}

}  // namespace migoi::compiler::editor
