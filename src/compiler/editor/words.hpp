// Small questions about text.
#pragma once
#include <algorithm>
#include <initializer_list>

#include <migoi/detail/text.hpp>

#include "compiler/syntax/index.hpp"
#include "compiler/syntax/lexer.hpp"

namespace migoi::compiler::editor {

using Role = Occurrence::Role;

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_word_part(char c) { return is_digit(c) || c == '_' || ((c | ' ') >= 'a' && (c | ' ') <= 'z'); }

inline bool is_word(std::string_view text) {
    return !text.empty() && !is_digit(text.front()) && std::ranges::all_of(text, is_word_part);
}

inline bool is_same_word(std::string_view left, std::string_view right) {
    return std::ranges::equal(left, right, {}, detail::ascii_lower, detail::ascii_lower);
}

inline bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

/// The letters and digits on both sides of the offset, as a span of file 0.
inline Span word_around(std::string_view text, std::uint32_t offset) {
    Span word{0, offset, offset};
    while (word.begin > 0 && is_word_part(text[word.begin - 1])) --word.begin;
    while (word.end < text.size() && is_word_part(text[word.end])) ++word.end;
    return word;
}

inline std::string_view part_of(std::string_view text, Span span) {
    return text.substr(span.begin, span.end - span.begin);
}

/// What `decode_text` turns into just this text, whatever it begins with.
inline std::string as_bytes(std::string_view text) { return std::string("\xef\xbb\xbf").append(text); }

inline std::uint32_t line_start(std::string_view text, std::uint32_t offset) {
    return static_cast<std::uint32_t>(text.substr(0, offset).rfind('\n') + 1);
}

inline std::uint32_t line_end(std::string_view text, std::uint32_t offset) {
    return static_cast<std::uint32_t>(std::min(text.find('\n', offset), text.size()));
}

inline std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
    std::string all;
    for (const std::string& part : parts) all.append(&part != parts.data() ? separator : "").append(part);
    return all;
}

/// The tokens of a text on its own, whatever is wrong with it. They point into it, so it stays where it is.
struct Lexed {
    explicit Lexed(std::string text) {
        Diagnostics ignored;
        sources.emplace_back("", std::move(text));
        tokens = tokenise(sources, 0, ignored).tokens;
    }
    Lexed(const Lexed&) = delete;
    Lexed& operator=(const Lexed&) = delete;
    ~Lexed() = default;

    /// The text of a word or a symbol. Empty for any other token, and before the first.
    [[nodiscard]] std::string_view at(std::size_t index) const {
        if (index >= tokens.size()) return {};
        const Token& token = tokens[index];
        return token.kind == Token::Kind::word || token.kind == Token::Kind::symbol ? token.text : std::string_view();
    }
    /// The first token that begins there or later.
    [[nodiscard]] std::size_t index_at(std::uint32_t offset) const {
        const auto begin = [](const Token& token) { return token.span.begin; };
        return static_cast<std::size_t>(std::ranges::lower_bound(tokens, offset, {}, begin) - tokens.begin());
    }

    Sources sources;
    std::vector<Token> tokens;
};

}  // namespace migoi::compiler::editor
