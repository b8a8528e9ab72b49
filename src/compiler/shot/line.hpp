// One line of a `.shot` file, as words, numbers and signs.
#pragma once
#include "compiler/shot/file.hpp"

namespace migoi::compiler::shot {

/// Thrown when a mistake has been reported and the rest of the line is to be skipped.
struct Abandoned {};

struct Token {
    enum class Kind : std::uint8_t { end, word, number, sign, quoted };

    Kind kind = Kind::end;
    Name name;  ///< Full-width characters are made plain, except between quotes.
};

class Line {
public:
    /// `text` lies at `place`, and has no line break.
    Line(std::string_view text, Span place, pattern::Reporter& reporter);

    /// What follows `//`.
    [[nodiscard]] std::string_view comment() const { return comment_; }
    [[nodiscard]] std::uint32_t indent() const { return tokens_.front().name.span.begin - place_.begin; }

    /// Abandons the line if it holds something that is no token. Until then, it seems to end there.
    void require_readable() const;

    [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
    [[nodiscard]] const Token& previous() const { return tokens_[at_ - 1]; }
    [[nodiscard]] bool is_over() const { return peek().kind == Token::Kind::end; }
    /// Whether it is this sign, or this word in any letter case.
    [[nodiscard]] bool is(std::string_view text, std::size_t ahead = 0) const;

    const Name& advance();
    bool accept(std::string_view text);
    /// `what` says what the word is to name.
    const Name& word(std::string_view what);

    [[noreturn]] void fail(Span span, std::string_view message, std::string_view help = "") const;
    [[noreturn]] void fail_expected(std::string_view what, std::string_view help = "") const;
    [[nodiscard]] pattern::Reporter& reporter() const { return reporter_; }

private:
    Span place_;
    pattern::Reporter& reporter_;
    std::vector<Token> tokens_;  ///< The last is `end`.
    std::size_t at_ = 0;
    std::string_view comment_;
    bool is_readable_ = true;
};

}  // namespace migoi::compiler::shot
