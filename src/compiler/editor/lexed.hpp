#pragma once
#include <algorithm>

#include "compiler/syntax/lexer.hpp"

namespace migoi::compiler::editor {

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
