#include "compiler/syntax/lexer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include <migoi/detail/string_lib.hpp>

namespace migoi::compiler {
namespace {

using Kind = Token::Kind;

constexpr int deepest_holes = 16;
constexpr std::array<std::string_view, 23> long_symbols{"<<=", "?\?=", "==", "!=", "<=", "&&", "||", "<<",
                                                        "++",  "--",   "+=", "-=", "*=", "/=", "%=", "&=",
                                                        "|=",  "^=",   "..", "??", "::", "->", "=>"};
constexpr std::string_view short_symbols = "+-*/%&|^~!<>=?:;,.()[]{}#@";
constexpr std::array<std::string_view, 3> wide_spaces{"\xc2\xa0", "\xe3\x80\x80", "\xef\xbb\xbf"};

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool is_word_part(char c) { return is_letter(c) || is_digit(c); }
bool is_curly_quote(std::int32_t code) { return code >= 0x2018 && code <= 0x201f; }

class Lexer {
public:
    Lexer(const Sources& sources, std::uint32_t file, Diagnostics& diagnostics)
        : text_(sources[file].text()), file_(file), diagnostics_(diagnostics) {}

    Tokens run() {
        for (skip_blanks(); at_ < text_.size(); skip_blanks()) token();
        add(Kind::end, at_);
        return std::move(out_);
    }

private:
    [[nodiscard]] char peek(std::size_t ahead = 0) const {
        return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
    }
    [[nodiscard]] bool at_line_end() const { return at_ >= text_.size() || peek() == '\n'; }
    [[nodiscard]] Span span_from(std::size_t begin) const {
        return {file_, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(at_)};
    }
    bool accept(std::string_view wanted) {
        if (!text_.substr(at_).starts_with(wanted)) return false;
        at_ += wanted.size();
        return true;
    }
    Token& add(Kind kind, std::size_t begin) {
        return out_.tokens.emplace_back(
            Token{kind, span_from(begin), text_.substr(begin, at_ - begin), std::exchange(starts_line_, false)});
    }

    bool skip_space() {
        if (std::ranges::any_of(wide_spaces, [&](std::string_view space) { return accept(space); })) return true;
        return accept(" ") || accept("\t") || accept("\f") || accept("\v");
    }

    void skip_blanks() {
        while (true) {
            const std::size_t begin = at_;
            if (accept("\n")) {
                starts_line_ = true;
            } else if (accept("//")) {
                while (!at_line_end()) ++at_;
                out_.comments.push_back({span_from(begin), text_.substr(begin + 2, at_ - begin - 2), starts_line_});
            } else if (accept("/*")) {
                block_comment(begin);
            } else if (!skip_space()) {
                return;
            }
        }
    }

    void block_comment(std::size_t begin) {
        const std::size_t close = text_.find("*/", at_);
        if (close == std::string_view::npos) {
            diagnostics_.error(Code::unclosed_comment, span_from(begin), "this comment is never closed")
                .help("end it with `*/`");
            at_ = text_.size();
            add(Kind::invalid, at_);
            return;
        }
        at_ = close + 2;
        out_.comments.push_back({span_from(begin), text_.substr(begin + 2, close - begin - 2), starts_line_});
    }

    void token() {
        const std::size_t begin = at_;
        const bool follows_operand = begin > 0 && (is_word_part(text_[begin - 1]) || text_[begin - 1] == ')');
        if (is_letter(peek())) {
            while (is_word_part(peek())) ++at_;
            add(Kind::word, begin);
        } else if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)) && !follows_operand)) {
            number();
        } else if (peek() == '"') {
            string();
        } else if (peek() == '\'') {
            character();
        } else if (short_symbols.find(peek()) != std::string_view::npos) {
            if (std::ranges::none_of(long_symbols, [&](std::string_view symbol) { return accept(symbol); })) ++at_;
            add(Kind::symbol, begin);
        } else {
            stray_characters();
        }
    }

    void stray_characters() {
        const std::size_t begin = at_;
        const std::int32_t code = detail::decode_utf8(text_.data(), text_.size(), at_);
        while (!is_curly_quote(code) && (peek() & 0x80) != 0) ++at_;
        Diagnostic& error =
            diagnostics_.error(Code::bad_character, span_from(begin), "unexpected character U+{:04X}", code);
        if (is_curly_quote(code)) {
            error.fix("this is a curly quote; strings take straight ones: `\"`", {span_from(begin), "\""});
            while (!at_line_end() && !is_curly_quote(detail::decode_utf8(text_.data(), text_.size(), at_))) {
            }
        } else if (code >= 0x80) {
            error.help("outside strings and comments, scripts are written in ASCII");
        }
        add(Kind::invalid, begin);
    }

    /// Reads digits, and leaves out the `_` between them.
    std::string digits(bool any_letter) {
        std::string read;
        for (; any_letter ? is_word_part(peek()) : is_digit(peek()) || (peek() == '_' && is_digit(peek(1))); ++at_) {
            if (peek() != '_') read += peek();
        }
        return read;
    }

    void number() {
        const std::size_t begin = at_;
        if (accept("0x") || accept("0X")) return integer(begin, digits(true), 16, 'x');
        if (accept("0b") || accept("0B")) return integer(begin, digits(true), 2, 'x');
        std::string read = digits(false);
        const std::size_t whole_digits = read.size();
        if (peek() == '.' && peek(1) != '.' && (!is_letter(peek(1)) || (peek(1) == 'f' && !is_word_part(peek(2))))) {
            ++at_;
            read += "." + digits(false);
        }
        if ((peek() == 'e' || peek() == 'E') && is_digit(peek(peek(1) == '-' || peek(1) == '+' ? 2 : 1))) {
            read += {peek(), peek(1)};
            at_ += 2;
            read += digits(false);
        }
        const std::string suffix = digits(true);
        const bool is_real = read.size() != whole_digits || suffix == "f" || suffix == "F";
        if (is_real && (suffix.empty() || suffix == "f" || suffix == "F")) {
            Token& token = add(Kind::real, begin);
            token.value = read;
            token.suffix = suffix.empty() ? '\0' : 'f';
        } else if (!is_real && (suffix.empty() || suffix == "u" || suffix == "U")) {
            integer(begin, read, 10, suffix.empty() ? '\0' : 'u');
        } else {
            diagnostics_.error(Code::bad_number, span_from(begin), "a number cannot end in `{}`", suffix)
                .help("a number takes the type that its context needs; a unit, as in `2 seconds`, follows a space");
            add(Kind::invalid, begin);
        }
    }

    void integer(std::size_t begin, const std::string& read, int base, char suffix) {
        std::uint64_t value = 0;
        const auto [end, error] = std::from_chars(read.data(), read.data() + read.size(), value, base);
        const bool is_valid = error == std::errc{} && end == read.data() + read.size();
        if (!is_valid) {
            diagnostics_.error(Code::bad_number, span_from(begin), "{}",
                               error == std::errc::result_out_of_range ? "this number does not fit in 64 bits"
                                                                       : "this is not a valid number");
        }
        Token& token = add(is_valid ? Kind::integer : Kind::invalid, begin);
        token.integer = value;
        token.suffix = suffix;
    }

    /// Reads between `fewest` and `most` digits, or gives -1.
    std::int64_t escaped_number(int base, std::size_t fewest, std::size_t most) {
        std::uint32_t value = 0;
        const char* first = text_.data() + at_;
        const auto count = static_cast<std::size_t>(
            std::from_chars(first, first + std::min(most, text_.size() - at_), value, base).ptr - first);
        at_ += count;
        return count >= fewest ? std::int64_t{value} : -1;
    }

    void escape(std::string& out) {
        constexpr std::string_view letters = "abfnrtv\\\"'?{}";
        constexpr std::string_view meanings = "\a\b\f\n\r\t\v\\\"'?{}";
        const std::size_t begin = at_++;
        const char letter = peek();
        const bool is_octal = letter >= '0' && letter <= '7';
        if (!is_octal && !at_line_end()) ++at_;
        if (letters.find(letter) != std::string_view::npos) {
            out += meanings[letters.find(letter)];
            return;
        }
        const std::size_t unicode_digits = letter == 'u' ? 4 : (letter == 'U' ? 8 : 0);
        std::int64_t code = -1;
        if (is_octal || letter == 'x') code = escaped_number(is_octal ? 8 : 16, 1, is_octal ? 3 : 2);
        if (unicode_digits != 0) code = escaped_number(16, unicode_digits, unicode_digits);
        std::array<char, 4> bytes{static_cast<char>(code)};
        if (unicode_digits != 0 && detail::is_code_point(static_cast<std::int32_t>(code))) {
            out.append(bytes.data(), detail::encode_utf8(static_cast<std::int32_t>(code), bytes.data()));
        } else if (unicode_digits == 0 && code >= 0 && code <= 0xff) {
            out += bytes[0];
        } else {
            diagnostics_.error(Code::bad_string, span_from(begin), "this is not a valid escape")
                .help("write `\\\\` for a backslash");
        }
    }

    void character() {
        const std::size_t begin = at_++;
        std::string read;
        while (!at_line_end() && peek() != '\'') {
            if (peek() == '\\') {
                escape(read);
            } else {
                read += text_[at_++];
            }
        }
        std::size_t used = 0;
        const std::int32_t code = read.empty() ? 0 : detail::decode_utf8(read.data(), read.size(), used);
        const bool is_valid = accept("'") && !read.empty() && used == read.size();
        if (!is_valid) {
            diagnostics_
                .error(Code::bad_string, span_from(begin), "single quotes hold one character, and give its code point")
                .help("strings take double quotes");
        }
        add(is_valid ? Kind::integer : Kind::invalid, begin).integer = static_cast<std::uint64_t>(code);
    }

    /// A string that is not closed becomes one invalid token, to the end of its line.
    void string() {
        const std::size_t begin = at_++;
        const std::size_t first_token = out_.tokens.size();
        const std::size_t errors = diagnostics_.error_count();
        // An import's path is read as it is written, so that backslashes can separate its folders.
        is_path_ = first_token > 0 && out_.tokens.back().kind == Kind::word && out_.tokens.back().text == "import";
        add(Kind::string_begin, begin);
        bool has_open_hole = false;
        while (!at_line_end() && peek() != '"' && !has_open_hole) {
            string_text();
            if (peek() == '{') has_open_hole = !hole();
        }
        if (accept("\"") && !has_open_hole) {
            add(Kind::string_end, at_ - 1);
            return;
        }
        while (!at_line_end()) ++at_;
        if (hole_depth_ == 0 && diagnostics_.error_count() == errors) {
            diagnostics_
                .error(Code::bad_string, span_from(begin), "{}",
                       has_open_hole ? "a `{` in this string is never closed" : "this string is not closed on its line")
                .help(has_open_hole ? "write `{{` for a brace" : "end it with `\"`; write `\\n` for a line break");
        }
        starts_line_ = out_.tokens[first_token].starts_line;
        out_.tokens.resize(first_token);
        add(Kind::invalid, begin);
    }

    void string_text() {
        const std::size_t begin = at_;
        std::string read;
        while (!at_line_end() && peek() != '"' && (peek() != '{' || peek(1) == '{')) {
            if (peek() == '\\' && !is_path_) {
                escape(read);
            } else if (accept("{{") || accept("}}")) {
                read += text_[at_ - 1];
            } else if (accept("}")) {
                diagnostics_.error(Code::bad_string, span_from(at_ - 1), "this `}}` closes nothing")
                    .fix("write `}}` for a brace", {span_from(at_ - 1), "}}"});
            } else {
                read += text_[at_++];
            }
        }
        if (!is_valid_utf8(text_.substr(begin, at_ - begin))) {
            diagnostics_.error(Code::bad_string, span_from(begin), "this string is not UTF-8")
                .help("save the file as UTF-8");
        }
        if (at_ != begin) add(Kind::string_text, begin).value = std::move(read);
    }

    /// Reads `{expression}` or `{expression:.2}`. False if the line ends first.
    bool hole() {
        ++at_;
        add(Kind::hole_begin, at_ - 1);
        ++hole_depth_;
        int braces = 0;
        while (hole_depth_ <= deepest_holes && !at_line_end() && (peek() != '}' || braces > 0)) {
            if (skip_space() || (braces == 0 && decimals())) continue;
            braces += static_cast<int>(peek() == '{') - static_cast<int>(peek() == '}');
            token();
        }
        --hole_depth_;
        if (!accept("}")) return false;
        add(Kind::hole_end, at_ - 1);
        return true;
    }

    bool decimals() {
        const std::size_t begin = at_;
        if (accept(":.")) {
            const std::int64_t count = escaped_number(10, 1, 4);
            if (count >= 0 && peek() == '}') {
                add(Kind::hole_decimals, begin).integer = static_cast<std::uint64_t>(count);
                return true;
            }
        }
        at_ = begin;
        return false;
    }

    std::string_view text_;
    std::uint32_t file_;
    Diagnostics& diagnostics_;
    std::size_t at_ = 0;
    bool starts_line_ = true;
    bool is_path_ = false;
    int hole_depth_ = 0;
    Tokens out_;
};

}  // namespace

Tokens tokenise(const Sources& sources, std::uint32_t file, Diagnostics& diagnostics) {
    return Lexer(sources, file, diagnostics).run();
}

}  // namespace migoi::compiler
