#include "compiler/syntax/lexer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include <migoi/detail/string_lib.hpp>

#include "core/ascii.hpp"
#include "core/characters.hpp"

namespace migoi::compiler {
namespace {

using core::is_curly_quote;
using Kind = Token::Kind;

constexpr std::size_t most_script_mebibytes = 16;
constexpr std::size_t longest_word = 255;
constexpr int deepest_holes = 16;
constexpr std::array<std::string_view, 23> long_symbols{"<<=", "?\?=", "==", "!=", "<=", "&&", "||", "<<",
                                                        "++",  "--",   "+=", "-=", "*=", "/=", "%=", "&=",
                                                        "|=",  "^=",   "..", "??", "::", "->", "=>"};
constexpr std::string_view short_symbols = "+-*/%&|^~!<>=?:;,.()[]{}#@";

using core::is_digit;
using core::is_word_part;
using core::is_word_start;

class Lexer {
public:
    Lexer(const Sources& sources, std::uint32_t file, Diagnostics& diagnostics, Tokens room)
        : text_(sources[file].text()),
          is_translated_(sources[file].is_translated()),
          file_(file),
          diagnostics_(diagnostics),
          out_(std::move(room)) {
        start_over(false);
    }

    Tokens run() {
        try {
            if (!is_translated_ && text_.size() > most_script_mebibytes << 20)
                refuse_file(span_from(0), fmt::format("is larger than {} MiB", most_script_mebibytes));
            for (skip_blanks(); at_ < text_.size(); skip_blanks()) token();
        } catch (const Refused&) {
            start_over(true);
            at_ = text_.size();
        }
        add(Kind::end, at_);
        return std::move(out_);
    }

private:
    struct Refused {};

    void start_over(bool is_refused) {
        out_.tokens.clear();
        out_.comments.clear();
        out_.is_refused = is_refused;
    }

    [[noreturn]] void refuse_file(Span span, std::string_view why) {
        diagnostics_.error(Code::too_large, span, "this file {}", why).help("split it into several");
        throw Refused{};
    }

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
        if (out_.tokens.size() == max_tokens && kind != Kind::end)
            refuse_file(span_from(begin), fmt::format("has more than {} words, numbers and signs", max_tokens));
        return out_.tokens.emplace_back(
            Token{kind, span_from(begin), text_.substr(begin, at_ - begin), std::exchange(starts_line_, false)});
    }

    bool skip_space() {
        const std::size_t length = core::space_length(text_.substr(at_));
        at_ += length;
        return length != 0;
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
        if (is_word_start(peek())) {
            word();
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

    void word() {
        const std::size_t begin = at_;
        while (is_word_part(peek())) ++at_;
        Token& token = add(Kind::word, begin);
        if (token.text.size() <= longest_word) return;
        diagnostics_.error(Code::too_large, token.span, "this name has more than {} characters", longest_word);
        token.text = token.text.substr(0, longest_word);
    }

    void stray_characters() {
        const std::size_t begin = at_;
        if (core::is_stray_byte(text_, at_)) {
            refuse_encoding(Code::bad_character, "text");
            while (!at_line_end()) ++at_;
        } else {
            refuse_character();
        }
        add(Kind::invalid, begin);
    }

    void refuse_encoding(Code code, std::string_view what) {
        const Span byte{file_, static_cast<std::uint32_t>(at_), static_cast<std::uint32_t>(at_ + 1)};
        diagnostics_.error(code, byte, "this {} is not UTF-8", what)
            .help("save the file as UTF-8; only comments may be in Shift-JIS or another encoding");
    }

    void refuse_character() {
        const std::size_t begin = at_;
        const std::int32_t code = detail::decode_utf8(text_.data(), text_.size(), at_);
        const std::int32_t plain = core::plain_form(code);
        while (!is_curly_quote(code) && (peek() & 0x80) != 0) ++at_;
        Diagnostic& error =
            diagnostics_.error(Code::bad_character, span_from(begin), "unexpected character U+{:04X}", code);
        const std::string meant = core::plain_text(text_.substr(begin, at_ - begin));
        if (is_curly_quote(code)) {
            error.fix("this is a curly quote; strings take straight ones: `\"`", {span_from(begin), "\""});
            while (!at_line_end() && !is_curly_quote(detail::decode_utf8(text_.data(), text_.size(), at_))) {
            }
        } else if (plain != code && std::ranges::all_of(meant, [](char c) { return (c & 0x80) == 0; })) {
            error.fix(fmt::format("this only looks like `{}`; scripts are written in ASCII", meant),
                      {span_from(begin), meant});
        } else if (code >= 0x80) {
            error.help("outside strings and comments, scripts are written in ASCII");
        }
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
        if (peek() == '.' && peek(1) != '.' &&
            (!is_word_start(peek(1)) || (peek(1) == 'f' && !is_word_part(peek(2))))) {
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
        if (!is_octal && !at_line_end()) detail::decode_utf8(text_.data(), text_.size(), at_);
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
        if (!at_line_end() && core::is_stray_byte(text_, at_)) {
            refuse_encoding(Code::bad_string, "character");
            while (!at_line_end()) ++at_;
            add(Kind::invalid, begin);
            return;
        }
        while (!at_line_end() && peek() != '\'') {
            if (peek() == '\\') {
                escape(read);
            } else {
                read += text_[at_++];
            }
        }
        std::size_t used = 0;
        std::int32_t code = read.empty() ? 0 : detail::decode_utf8(read.data(), read.size(), used);
        if (read.size() == 1) code = static_cast<unsigned char>(read[0]);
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
        if (hole_depth_ == 0 && diagnostics_.error_count() == errors) refuse_open_string(begin, has_open_hole);
        starts_line_ = out_.tokens[first_token].starts_line;
        out_.tokens.resize(first_token);
        add(Kind::invalid, begin);
    }

    void refuse_open_string(std::size_t begin, bool has_open_hole) {
        const std::size_t curly = core::find_curly_quote(text_.substr(begin, at_ - begin));
        Diagnostic& error = diagnostics_.error(
            Code::bad_string, span_from(begin), "{}",
            has_open_hole ? "a `{` in this string is never closed" : "this string is not closed on its line");
        if (has_open_hole) {
            error.help("write `{{` for a brace");
        } else if (curly != std::string_view::npos) {
            error.help("end it with `\"`; a curly quote does not close it");
        } else {
            error.help("end it with `\"`; write `\\n` for a line break");
        }
    }

    /// Goes on to the next quote, since in Shift-JIS the second byte of a character may be `\`, `{` or `}`.
    void skip_foreign_string() {
        refuse_encoding(Code::bad_string, "string");
        while (!at_line_end() && peek() != '"') ++at_;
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
            } else if (core::is_stray_byte(text_, at_)) {
                skip_foreign_string();
            } else {
                const std::size_t first = at_;
                detail::decode_utf8(text_.data(), text_.size(), at_);
                read += text_.substr(first, at_ - first);
            }
        }
        if (at_ != begin) add(Kind::string_text, begin).value = std::move(read);
    }

    /// Reads `{expression}` or `{expression:.2}`. False if the line ends first, or if it lies too deep.
    bool hole() {
        ++at_;
        if (hole_depth_ == deepest_holes) {
            diagnostics_
                .error(Code::too_deep, span_from(at_ - 1), "these strings are nested more than {} deep", deepest_holes)
                .help("move a part into a variable");
            return false;
        }
        add(Kind::hole_begin, at_ - 1);
        ++hole_depth_;
        int braces = 0;
        while (!at_line_end() && (peek() != '}' || braces > 0)) {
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
    bool is_translated_;  ///< Its front end has limited the size of what it came from.
    std::uint32_t file_;
    Diagnostics& diagnostics_;
    std::size_t at_ = 0;
    bool starts_line_ = true;
    bool is_path_ = false;
    int hole_depth_ = 0;
    Tokens out_;
};

}  // namespace

Tokens tokenise(const Sources& sources, std::uint32_t file, Diagnostics& diagnostics, Tokens room) {
    return Lexer(sources, file, diagnostics, std::move(room)).run();
}

}  // namespace migoi::compiler
