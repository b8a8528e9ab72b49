#include "compiler/bulletml/read_formula.hpp"

#include <charconv>

#include "compiler/pattern/limits.hpp"
#include "core/ascii.hpp"
#include "core/characters.hpp"

namespace migoi::compiler::bulletml {
namespace {

using pattern::deepest_brackets;
using pattern::most_tokens;

/// Whether it is a part of a number or a name, or of a word in another script that is then quoted whole.
bool is_value_part(char c) { return core::is_word_part(c) || c == '.' || (c & 0x80) != 0; }

/// Stops after one token too many.
void add_tokens(std::string_view text, std::vector<std::string_view>& tokens) {
    while (!(text = core::without_leading_spaces(text)).empty() && tokens.size() <= most_tokens) {
        std::size_t end = 1;
        const bool is_word = text[0] == '$' || is_value_part(text[0]);
        while (is_word && end < text.size() && is_value_part(text[end]) && core::space_length(text.substr(end)) == 0)
            ++end;
        tokens.push_back(text.substr(0, end));
        text.remove_prefix(end);
    }
}

class FormulaReader {
public:
    struct Abandoned {};

    FormulaReader(std::span<const std::string_view> tokens, Document& document)
        : tokens_(tokens), document_(document) {}

    Formula read() {
        if (tokens_.size() > most_tokens) fail(place(), fmt::format("this formula has over {} parts", most_tokens));
        for (const std::string_view token : tokens_) require_plain_text(token);
        Formula formula = sum().formula;
        if (at_ < tokens_.size()) fail_expected("`+`, `-`, `*`, `/` or `%`");
        return formula;
    }

private:
    struct Term {
        Formula formula;
        bool is_negation = false;
    };

    [[nodiscard]] std::string_view peek() const { return at_ < tokens_.size() ? tokens_[at_] : ""; }
    [[nodiscard]] bool is_any_of(std::string_view symbols) const {
        return peek().size() == 1 && symbols.find(peek()[0]) != std::string_view::npos;
    }
    [[nodiscard]] Span place() const {
        return at_ < tokens_.size() ? document_.span_of(peek()) : document_.span_of(tokens_.back()).after();
    }

    [[noreturn]] void fail(Span span, std::string_view message) {
        document_.error(span, message);
        throw Abandoned{};
    }

    [[noreturn]] void fail_expected(std::string_view what) {
        const std::string found = peek().empty() ? "the end of the formula" : "`" + printable(peek()) + "`";
        Diagnostic& error = document_.error(place(), fmt::format("expected {}, found {}", what, found));
        if (peek() == ",") error.fix("the decimal mark is `.`", {place(), "."});
        throw Abandoned{};
    }

    void require_plain_text(std::string_view token) {
        if (!is_valid_utf8(token)) {
            document_.reject_encoding(token);
            throw Abandoned{};
        }
        if (const std::string plain = core::plain_text(token); plain != token) {
            const Span span = document_.span_of(token);
            document_.error(span, fmt::format("`{}` only looks like `{}`", printable(token), printable(plain)))
                .fix("formulas are written in ASCII", {span, plain});
            throw Abandoned{};
        }
    }

    Term chain(std::string_view operations, Term (FormulaReader::*next)()) {
        Term left = (this->*next)();
        while (is_any_of(operations)) {
            const char operation = tokens_[at_++][0];
            left = {combined(left.formula, operation, (this->*next)().formula)};
        }
        return left;
    }

    Term sum() { return chain("+-", &FormulaReader::product); }
    Term product() { return chain("*/%", &FormulaReader::signed_term); }

    Term signed_term() {
        std::vector<Span> minuses;
        for (; is_any_of("+-"); ++at_) {
            if (peek() == "-") minuses.push_back(place());
        }
        Term term = peek() == "(" ? bracketed() : Term{value()};
        if (minuses.size() + (term.is_negation ? 1 : 0) > 1) {
            document_.warning(minuses.front(), "this minus is ignored, as in libbulletml: `-(-2)` is -2")
                .help("to change the sign again, subtract from 0");
        }
        return minuses.empty() || term.is_negation ? term : Term{negated(term.formula), true};
    }

    Term bracketed() {
        if (++depth_ > deepest_brackets) fail(place(), fmt::format("brackets nest over {} deep", deepest_brackets));
        ++at_;
        Term inner = sum();
        if (peek() != ")") fail_expected("`)`");
        ++at_;
        --depth_;
        return inner;
    }

    Formula value() {
        const std::string_view token = peek();
        if (token.empty() || (token[0] != '$' && !is_value_part(token[0]))) fail_expected("a number");
        Formula formula = core::is_digit(token[0]) || token[0] == '.' ? decimal(token) : variable(token);
        ++at_;
        return formula;
    }

    Formula decimal(std::string_view token) {
        double value = 0;
        const char* last = token.data() + token.size();
        const auto [end, error] = std::from_chars(token.data(), last, value, std::chars_format::fixed);
        if (end != last) fail(place(), fmt::format("`{}` is not a decimal number", printable(token)));
        if (error != std::errc{}) fail(place(), "this number is out of range");
        return number(value);
    }

    Formula variable(std::string_view token) {
        if (token == "$rank" || token == "$rand") return operand(std::string(token.substr(1)));
        if (token.size() == 2 && token[0] == '$' && token[1] >= '1' && token[1] <= '9')
            return parameter(token[1] - '0');
        document_.error(place(), fmt::format("formulas have no `{}`", printable(token)))
            .help("they know `$rank`, `$rand`, and `$1` to `$9`");
        throw Abandoned{};
    }

    std::span<const std::string_view> tokens_;
    Document& document_;
    std::size_t at_ = 0;
    int depth_ = 0;
};

}  // namespace

bool is_text(pugi::xml_node node) { return node.type() == pugi::node_pcdata || node.type() == pugi::node_cdata; }

std::optional<Formula> read_formula(pugi::xml_node element, Document& document) {
    std::vector<std::string_view> tokens;
    for (const pugi::xml_node child : element.children()) {
        if (is_text(child)) add_tokens(child.value(), tokens);
    }
    if (tokens.empty()) return std::nullopt;
    try {
        return FormulaReader(tokens, document).read();
    } catch (const FormulaReader::Abandoned&) {
        return number(0);
    }
}

}  // namespace migoi::compiler::bulletml
