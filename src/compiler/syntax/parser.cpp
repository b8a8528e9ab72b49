#include "compiler/syntax/parser.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "compiler/common/text_hash.hpp"

namespace migoi::compiler {
namespace {

using Kind = Token::Kind;

constexpr std::array<std::string_view, 16> keywords{"if",       "else",   "while", "for",  "return", "break",
                                                    "continue", "switch", "case",  "true", "false",  "null",
                                                    "var",      "const",  "goto",  "wait"};

std::string describe(const Token& token) {
    if (token.kind == Kind::end) return "the end of the file";
    if (token.kind == Kind::string_begin) return "a string";
    return fmt::format("`{}`", token.text);
}

std::string_view trimmed_right(std::string_view text) { return text.substr(0, text.find_last_not_of(" \t") + 1); }

}  // namespace

Parser::Nested::Nested(Parser& parser) : parser_(parser) {
    if (parser.nesting_ == max_nesting) {
        parser.diagnostics_.error(Code::too_deep, parser.peek().span, "this is nested more than {} deep", max_nesting)
            .help("move a part into a function or a variable");
        throw Abandoned{};
    }
    ++parser.nesting_;
}

const Token& Parser::peek(std::size_t ahead) const {
    return tokens_.tokens[std::min(at_ + ahead, tokens_.tokens.size() - 1)];
}

bool Parser::is(std::string_view text, std::size_t ahead) const {
    const Token& token = peek(ahead);
    return (token.kind == Kind::word || token.kind == Kind::symbol) && token.text == text;
}

bool Parser::is_name(std::size_t ahead) const {
    return peek(ahead).kind == Kind::word && std::ranges::find(keywords, peek(ahead).text) == keywords.end();
}

/// Done once, since a search from each bracket that is never closed would take quadratic time.
void Parser::pair_brackets() {
    std::vector<Token*> open;
    for (std::uint32_t index = 0; index < tokens_.tokens.size(); ++index) {
        Token& token = tokens_.tokens[index];
        const char sign = token.kind == Kind::symbol ? token.text[0] : ' ';
        if (sign == '(' || sign == '[') open.push_back(&token);
        if (sign == ';') open.clear();
        if ((sign != ')' && sign != ']') || open.empty()) continue;
        open.back()->closer = index;
        open.pop_back();
    }
}

/// How far ahead the token after the `)` or `]` that closes the one at `ahead` is, or 0 if the statement ends first.
std::size_t Parser::after_brackets(std::size_t ahead) const {
    const std::size_t closer = peek(ahead).closer;
    return closer != 0 ? closer + 1 - at_ : 0;
}

const Token& Parser::advance() {
    const Token& token = peek();
    if (token.kind != Kind::end) ++at_;
    return token;
}

bool Parser::accept(std::string_view text) {
    if (!is(text)) return false;
    ++at_;
    return true;
}

void Parser::expect(std::string_view text) {
    if (!accept(text)) fail_expected(fmt::format("`{}`", text));
}

/// A `;` that is missing at the end of a line costs nothing more than its own error.
void Parser::expect_semicolon() {
    if (accept(";")) return;
    if (peek().kind == Kind::invalid || (!peek().starts_line && !at_block_end()))
        fail_expected("`;`", Code::missing_semicolon);
    diagnostics_.error(Code::missing_semicolon, previous().after(), "expected `;`")
        .fix("end the statement with `;`", {previous().after(), ";"});
}

void Parser::close_block(Span open) {
    if (accept("}") || tokens_.tokens[at_ - 1].kind == Kind::invalid || std::exchange(has_reported_end_, true)) return;
    diagnostics_.error(Code::expected, open, "this `{{` is never closed");
}

ast::Name Parser::name(std::string_view what) {
    if (!is_name()) fail_expected(what);
    const Token& token = advance();
    return {std::string(token.text), token.span};
}

void Parser::fail_expected(std::string_view what, Code code) {
    if (peek().kind == Kind::end) has_reported_end_ = true;
    if (peek().kind == Kind::invalid) throw Abandoned{};
    if (is("::") || is("->")) fail_foreign(peek().span, describe(peek()), "write `.`");
    if (is("=>")) fail_foreign(peek().span, "`=>`", "there are no closures; write a function and pass its name");
    const bool belongs_to_last_line = at_ > 0 && peek().starts_line && what.starts_with('`');
    diagnostics_.error(code, belongs_to_last_line ? previous().after() : peek().span, "expected {}, found {}", what,
                       describe(peek()));
    throw Abandoned{};
}

void Parser::fail_foreign(Span span, std::string_view what, std::string advice) {
    diagnostics_.error(Code::foreign_syntax, span, "Migoi has no {}", what).help(std::move(advice));
    throw Abandoned{};
}

/// Goes back to `start` and skips one statement or declaration by its brackets alone.
void Parser::skip_broken(std::size_t start) {
    const std::size_t failed_at = std::exchange(at_, start);
    const bool has_header = is("for");
    int braces = 0;
    int parentheses = 0;
    while (peek().kind != Kind::end && !(is("}") && braces == 0 && at_ != start)) {
        const Token& token = advance();
        const std::string_view symbol = token.kind == Kind::symbol ? token.text : "";
        if (token.kind == Kind::word) unit_.lost_words.emplace(token.text);
        braces += static_cast<int>(symbol == "{") - static_cast<int>(symbol == "}");
        parentheses += static_cast<int>(symbol == "(") - static_cast<int>(symbol == ")");
        if (braces > 0 || at_ <= failed_at || is("else")) continue;
        const bool continues = is(";") || is(")") || is(",") || is(".") || (is("while") && !peek().starts_line);
        if (symbol == "}" && !continues) return;
        if (symbol == ";" && (!has_header || parentheses <= 0)) return;
        if (token.kind == Kind::invalid && peek().starts_line) return;
    }
}

std::vector<std::string> Parser::comments_before() {
    std::vector<std::string> lines;
    for (; next_comment_ < tokens_.comments.size() && tokens_.comments[next_comment_].span.begin < peek().span.begin;
         ++next_comment_) {
        const std::string_view text = tokens_.comments[next_comment_].text;
        for (std::size_t from = 0; from <= text.size();) {
            const std::size_t to = std::min(text.find('\n', from), text.size());
            lines.emplace_back(trimmed_right(text.substr(from, to - from)));
            from = to + 1;
        }
    }
    return lines;
}

std::string Parser::comment_after() {
    if (next_comment_ == tokens_.comments.size()) return {};
    const Comment& comment = tokens_.comments[next_comment_];
    if (comment.starts_line || comment.span.begin > peek().span.begin ||
        comment.text.find('\n') != std::string_view::npos)
        return {};
    ++next_comment_;
    return std::string(trimmed_right(comment.text));
}

ast::Unit Parser::unit() {
    if (tokens_.is_refused) unit_.lost_words.emplace(ast::any_word);
    pair_brackets();
    while (peek().kind != Kind::end) guarded_declaration(Scope::file, unit_.declarations);
    unit_.declarations.shrink_to_fit();
    return std::move(unit_);
}

ast::Unit parse(const Sources& sources, std::uint32_t file, Diagnostics& diagnostics, Tokens& room) {
    Tokens tokens = tokenise(sources, file, diagnostics, std::move(room));
    TextHash hash;
    for (const Token& token : tokens.tokens) hash.add(text_of(sources, token.span));
    Parser parser(std::move(tokens), diagnostics);
    ast::Unit unit = parser.unit();
    unit.source = file;
    unit.text_hash = hash.value();
    room = parser.take_tokens();
    return unit;
}

ast::Unit parse(const Sources& sources, std::uint32_t file, Diagnostics& diagnostics) {
    Tokens room;
    return parse(sources, file, diagnostics, room);
}

}  // namespace migoi::compiler
