#include "compiler/shot/line.hpp"

#include <algorithm>
#include <array>

#include <migoi/detail/string_lib.hpp>

#include "compiler/pattern/limits.hpp"
#include "core/ascii.hpp"
#include "core/characters.hpp"

namespace migoi::compiler::shot {
namespace {

using core::is_digit;
using core::is_word_part;
using pattern::most_tokens;

constexpr std::array<std::string_view, 12> long_signs{"==", "!=", "<>", "<=", ">=", "&&",
                                                      "||", "+=", "-=", "*=", "/=", "%="};
constexpr std::string_view short_signs = "+-*/%<>=!(),.:";

class Tokeniser {
public:
    Tokeniser(std::string_view text, Span place, pattern::Reporter& reporter)
        : text_(text), place_(place), reporter_(reporter) {}

    /// Gives `end` at a comment too.
    Token next() {
        while (peek() == ' ') skip();
        begin_ = at_;
        taken_.clear();
        if (at_ == text_.size() || (peek() == '/' && peek(1) == '/')) return made(Token::Kind::end);
        if (++count_ > most_tokens)
            fail(fmt::format("this line has over {} parts", most_tokens), "split it up with `var`");
        if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) return number();
        if (is_word_part(peek())) return word();
        return peek() == '"' ? quoted() : sign();
    }

    /// Once `next` has given `end`.
    std::string_view comment() {
        skip();
        skip();
        return text_.substr(at_);
    }

    [[nodiscard]] Span span() const {
        return {place_.file, place_.begin + static_cast<std::uint32_t>(begin_),
                place_.begin + static_cast<std::uint32_t>(at_)};
    }

private:
    /// Gives a line break at the end.
    std::int32_t read(std::size_t& at) const {
        return at < text_.size() ? core::plain_form(detail::decode_utf8(text_.data(), text_.size(), at)) : '\n';
    }
    [[nodiscard]] std::int32_t peek(int ahead = 0) const {
        std::size_t at = at_;
        for (; ahead > 0; --ahead) read(at);
        return read(at);
    }
    void skip() { read(at_); }
    void take() {
        std::array<char, 4> bytes{};
        taken_.append(bytes.data(), detail::encode_utf8(read(at_), bytes.data()));
    }
    [[nodiscard]] Token made(Token::Kind kind) const { return {kind, {taken_, span()}}; }

    [[noreturn]] void fail(std::string_view message, std::string help = "") const {
        reporter_.error(span(), message).help(std::move(help));
        throw Abandoned{};
    }

    Token word() {
        while (is_word_part(peek())) take();
        return made(Token::Kind::word);
    }

    Token number() {
        while (is_digit(peek()) || peek() == '.') take();
        const bool has_sign = peek(1) == '-' || peek(1) == '+';
        if ((peek() == 'e' || peek() == 'E') && is_digit(peek(has_sign ? 2 : 1))) {
            take();
            take();
            while (is_digit(peek())) take();
        }
        return made(Token::Kind::number);
    }

    Token quoted() {
        skip();
        const std::size_t first = at_;
        while (peek() != '"' && at_ < text_.size()) skip();
        taken_ = text_.substr(first, at_ - first);
        if (at_ == text_.size()) {
            const bool has_curly = core::find_curly_quote(taken_) != std::string::npos;
            fail("these quotes are never closed",
                 has_curly ? "type a plain `\"` in place of the curly quote" : "put a `\"` after the file's name");
        }
        skip();
        if (!is_valid_utf8(taken_)) fail_encoding();
        return made(Token::Kind::quoted);
    }

    Token sign() {
        const std::int32_t code = peek();
        take();
        const auto goes_on = [&](std::string_view pair) { return pair[0] == code && pair[1] == peek(); };
        if (std::ranges::any_of(long_signs, goes_on)) {
            take();
        } else if (std::ranges::count(short_signs, code) == 0) {
            fail_character(code);
        }
        return made(Token::Kind::sign);
    }

    [[noreturn]] void fail_encoding() const {
        fail("this text is in an encoding that Migoi cannot read", "save the file as UTF-8");
    }

    [[noreturn]] void fail_character(std::int32_t code) const {
        if (!is_valid_utf8(text_.substr(begin_, at_ - begin_))) fail_encoding();
        if (core::is_curly_quote(code))
            fail("this is a curly quote, as word processors write them", "type a plain `\"`");
        if (code < ' ' || code == 0x7f)
            fail(fmt::format("there is an invisible character (number {}) here", code), "delete it");
        fail(fmt::format("`{}` has no meaning in a pattern", taken_), advice_on(code));
    }

    static std::string advice_on(std::int32_t code) {
        switch (code) {
            case ';': return "write one command on each line, with nothing after it; a comment begins with `//`";
            case '#': return "a comment begins with `//`";
            case '{':
            case '}': return "leave it out; the word `end` closes a `pattern`, `if`, `repeat` or `loop`";
            case '[':
            case ']': return "use round brackets";
            case '^': return "for a power, write `pow(2, 3)`";
            case '$': return "write names without it, as in `rank`";
            case '&': return "write `and`";
            case '|': return "write `or`";
            case '\'': return "put a file's name between double quotes";
            default: return "names are made of the letters A to Z, digits and `_`; a comment begins with `//`";
        }
    }

    std::string_view text_;
    Span place_;
    pattern::Reporter& reporter_;
    std::size_t begin_ = 0;
    std::size_t at_ = 0;
    std::size_t count_ = 0;
    std::string taken_;
};

}  // namespace

Line::Line(std::string_view text, Span place, pattern::Reporter& reporter) : place_(place), reporter_(reporter) {
    Tokeniser tokeniser(text, place, reporter);
    try {
        while (tokens_.emplace_back(tokeniser.next()).kind != Token::Kind::end) {
        }
        comment_ = tokeniser.comment();
    } catch (const Abandoned&) {
        tokens_.push_back({Token::Kind::end, {"", tokeniser.span()}});
        is_readable_ = false;
    }
    if (tokens_.size() > 1) tokens_.back().name.span = tokens_[tokens_.size() - 2].name.span.after();
}

void Line::require_readable() const {
    if (!is_readable_) throw Abandoned{};
}

const Token& Line::peek(std::size_t ahead) const { return tokens_[std::min(at_ + ahead, tokens_.size() - 1)]; }

bool Line::is(std::string_view text, std::size_t ahead) const {
    const Token& token = peek(ahead);
    return token.kind != Token::Kind::quoted && token.name.text.size() == text.size() && key_of(token.name) == text;
}

const Name& Line::advance() { return is_over() ? peek().name : tokens_[at_++].name; }

bool Line::accept(std::string_view text) {
    if (!is(text)) return false;
    ++at_;
    return true;
}

const Name& Line::word(std::string_view what) {
    if (peek().kind != Token::Kind::word) fail_expected(what);
    return advance();
}

void Line::fail(Span span, std::string_view message, std::string_view help) const {
    if (is_readable_) reporter_.error(span, message).help(std::string(help));
    throw Abandoned{};
}

void Line::fail_expected(std::string_view what, std::string_view help) const {
    const Name& found = peek().name;
    if (is_over()) fail(found.span, fmt::format("{} is missing at the end of this line", what), help);
    const char* quote = peek().kind == Token::Kind::quoted ? "\"" : "";
    fail(found.span, fmt::format("{0} should stand here, not `{1}{2}{1}`", what, quote, pattern::printable(found.text)),
         help);
}

}  // namespace migoi::compiler::shot
