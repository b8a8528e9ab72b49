#include "compiler/format/format.hpp"

#include <algorithm>

#include "compiler/format/roles.hpp"
#include "compiler/syntax/parse.hpp"

namespace migoi::compiler {
namespace {

constexpr std::size_t indent_width = 4;
/// Otherwise each of many lines could be aligned with a bracket at the end of one very long line.
constexpr std::size_t widest_indent = 200;

/// A token, a whole string or a comment.
struct Piece {
    enum class Kind : std::uint8_t { word, symbol, literal, comment };

    Kind kind;
    Span span;
    std::string_view text;

    [[nodiscard]] bool is_any(std::initializer_list<std::string_view> symbols) const {
        return kind == Kind::symbol && std::ranges::count(symbols, text) != 0;
    }
    [[nodiscard]] bool is(std::string_view symbol) const { return is_any({symbol}); }
    [[nodiscard]] bool opens() const { return is_any({"(", "[", "{"}); }
    [[nodiscard]] bool closes() const { return is_any({")", "]", "}"}); }
};

std::vector<Piece> pieces_of(const Sources& sources, const Tokens& tokens) {
    std::vector<Piece> pieces;
    int open_strings = 0;
    for (const Token& token : tokens.tokens) {
        if (open_strings != 0) {
            pieces.back().span.end = token.span.end;
        } else if (token.kind != Token::Kind::end) {
            const auto other = token.kind == Token::Kind::symbol ? Piece::Kind::symbol : Piece::Kind::literal;
            pieces.push_back({token.kind == Token::Kind::word ? Piece::Kind::word : other, token.span});
        }
        open_strings += int{token.kind == Token::Kind::string_begin} - int{token.kind == Token::Kind::string_end};
    }
    for (const Comment& comment : tokens.comments) pieces.push_back({Piece::Kind::comment, comment.span});
    std::ranges::stable_sort(pieces, {}, [](const Piece& piece) { return piece.span.begin; });
    for (Piece& piece : pieces) piece.text = text_of(sources, piece.span);
    return pieces;
}

/// Whether the two would be read as other tokens with nothing between them.
bool would_merge(const Piece& left, const Piece& right) {
    const char last = left.text.back();
    const char first = right.text.front();
    const bool is_number = left.kind == Piece::Kind::literal && last != '"' && last != '\'';
    return (last == first && std::string_view("+-.:<").find(last) != std::string_view::npos) ||
           (is_number && right.is(".") && left.span.end != right.span.begin);
}

std::size_t columns_in(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(text, [](char c) { return (c & 0xc0) != 0x80; }));
}

class Formatter {
public:
    Formatter(const SourceFile& source, std::vector<Piece> pieces, Roles roles)
        : text_(source.text()), pieces_(std::move(pieces)), roles_(std::move(roles)) {}

    std::string run() {
        for (at_ = 0; at_ < pieces_.size(); ++at_) {
            const Piece& piece = pieces_[at_];
            if (at_ == 0 || breaks_before(at_) != 0) {
                begin_line();
            } else {
                write(piece.kind == Piece::Kind::comment ? gap_before_comment()
                                                         : std::string(needs_space() ? " " : ""));
            }
            if (piece.kind == Piece::Kind::comment) {
                write(piece.text.substr(0, piece.text.find_last_not_of(" \t") + 1));
            } else {
                write(piece.text);
                follow(piece);
            }
        }
        return pieces_.empty() ? out_ : out_ + '\n';
    }

private:
    struct Level {
        bool is_block = true;   ///< It holds statements or declarations.
        std::size_t outer = 0;  ///< The indentation of its closing bracket.
        std::size_t inner = 0;
        std::size_t statement = 0;  ///< That of the line on which its current statement began.
        int open_questions = 0;     ///< Each `?` whose `:` is yet to come.
    };

    void write(std::string_view text) {
        out_ += text;
        const std::size_t newline = text.rfind('\n');
        column_ = newline == std::string_view::npos ? column_ + columns_in(text) : columns_in(text.substr(newline + 1));
    }

    [[nodiscard]] std::string_view gap_before(std::size_t index) const {
        const std::uint32_t from = pieces_[index - 1].span.end;
        return text_.substr(from, pieces_[index].span.begin - from);
    }
    [[nodiscard]] std::ptrdiff_t breaks_before(std::size_t index) const {
        return index < pieces_.size() ? std::ranges::count(gap_before(index), '\n') : 1;
    }

    /// The first piece from `index` on that is no comment, or the number of pieces.
    std::size_t next_token(std::size_t index) {
        next_token_ = std::max(next_token_, index);
        while (next_token_ < pieces_.size() && pieces_[next_token_].kind == Piece::Kind::comment) ++next_token_;
        return next_token_;
    }

    void begin_line() {
        if (at_ != 0) {
            const bool keeps_blank = breaks_before(at_) > 1 && !pieces_[at_ - 1].opens() && !pieces_[at_].closes();
            write(keeps_blank ? "\n\n" : "\n");
        }
        const std::size_t token = next_token(at_);
        const bool is_inside = token == pieces_.size() || (token != at_ && pieces_[token].closes());
        indent_ = std::min(is_inside ? levels_.back().inner : indent_of(pieces_[token]), widest_indent);
        write(std::string(indent_, ' '));
    }

    [[nodiscard]] std::optional<Roles::Anchor> anchor_of(const Piece& token) const {
        if (const auto found = roles_.anchors.find(token.span.begin); found != roles_.anchors.end())
            return found->second;
        if (token.text != "else" || previous_ == nullptr) return std::nullopt;
        const auto owner = roles_.if_of_body_end.find(previous_->span.end);
        return owner != roles_.if_of_body_end.end() ? std::optional(Roles::Anchor{owner->second, false}) : std::nullopt;
    }

    [[nodiscard]] bool starts_statement(const Piece& token) const {
        return roles_.starts.contains(token.span.begin) || previous_ == nullptr ||
               (levels_.back().is_block && (previous_->is_any({";", "{"}) || token.is("@") || has_closed_block_));
    }

    [[nodiscard]] std::size_t indent_of(const Piece& token) const {
        const Level& level = levels_.back();
        if (token.closes()) return level.outer;
        if (const std::optional<Roles::Anchor> anchor = anchor_of(token))
            return indents_.at(anchor->token) + (anchor->is_deeper ? indent_width : 0);
        if (!level.is_block || starts_statement(token)) return level.inner;
        return level.statement + (token.is("{") && !opens_value() ? 0 : indent_width);
    }

    [[nodiscard]] bool opens_value() const { return roles_.before_value_brace.contains(previous_->span.end); }

    /// Takes note of a token that has just been written.
    void follow(const Piece& token) {
        Level& level = levels_.back();
        const std::optional<Roles::Anchor> anchor = anchor_of(token);
        if (anchor && (token.is("{") || token.text == "else")) {
            level.statement = indents_.at(anchor->token);
        } else if (anchor || starts_statement(token)) {
            level.statement = indent_;
        }
        indents_[token.span.begin] = anchor && !anchor->is_deeper ? level.statement : indent_;
        if (token.is("?")) ++level.open_questions;
        if (token.is(":") && level.open_questions != 0) --level.open_questions;
        has_closed_block_ = token.is("}") && level.is_block;
        if (token.opens()) open(token);
        if (token.closes()) levels_.pop_back();
        previous_ = &token;
    }

    void open(const Piece& bracket) {
        if (bracket.is("{") && !opens_value()) {
            const std::size_t outer = levels_.back().statement;
            levels_.push_back({true, outer, outer + indent_width, outer + indent_width});
            return;
        }
        const bool ends_line = breaks_before(at_ + 1) != 0 || pieces_[at_ + 1].kind == Piece::Kind::comment;
        levels_.push_back({false, indent_, ends_line ? indent_ + indent_width : column_});
    }

    /// Comments that stand in a column stay there while there is room.
    [[nodiscard]] std::string gap_before_comment() const {
        const Piece& comment = pieces_[at_];
        if (breaks_before(at_ + 1) == 0) return pieces_[at_ - 1].is_any({"(", "["}) ? "" : " ";
        if (gap_before(at_).size() <= 2) return "  ";
        const std::size_t line_start = text_.rfind('\n', comment.span.begin) + 1;
        const std::size_t column = columns_in(text_.substr(line_start, comment.span.begin - line_start));
        return std::string(std::max(column, column_ + 2) - column_, ' ');
    }

    [[nodiscard]] bool needs_space() const {
        const Piece& left = pieces_[at_ - 1];
        const Piece& right = pieces_[at_];
        if (left.kind == Piece::Kind::comment) return !right.is_any({")", "]", ",", ";"});
        if (roles_.tight_before.contains(right.span.begin)) return false;
        if (would_merge(left, right)) return true;
        if (left.is_any({"(", "[", ".", "..", "#", "@"}) || right.is_any({")", "]", ".", "..", ","})) return false;
        if (right.is(";"))
            return left.is(";") ? at_ < 2 || !pieces_[at_ - 2].is("(") : roles_.anchors.contains(right.span.begin);
        if (left.is("{") || right.is("}")) return levels_.back().is_block && !(left.is("{") && right.is("}"));
        if (right.is("{")) return !opens_value();
        if (right.is(":")) return levels_.back().open_questions != 0 || roles_.before_base.contains(left.span.end);
        if (is_type_bracket(left, "<") || is_type_bracket(right, "<") || is_type_bracket(right, ">")) return false;
        const bool is_tight = roles_.tight_after.contains(left.span.end);
        if (left.kind == Piece::Kind::symbol && !left.closes() && !is_type_bracket(left, ">")) return !is_tight;
        if (right.is("[") && left.kind == Piece::Kind::symbol) return false;
        const bool names_attribute = at_ >= 2 && pieces_[at_ - 2].is("@");
        return !right.is_any({"(", "["}) || !(is_tight || names_attribute);
    }

    [[nodiscard]] bool is_type_bracket(const Piece& piece, std::string_view bracket) const {
        return piece.is(bracket) && !roles_.infix.contains(piece.span.begin) &&
               !roles_.tight_before.contains(piece.span.begin);
    }

    std::string_view text_;
    std::vector<Piece> pieces_;
    Roles roles_;
    std::size_t at_ = 0;
    std::size_t next_token_ = 0;
    const Piece* previous_ = nullptr;  ///< The last that is no comment.
    bool has_closed_block_ = false;    ///< With `previous_`.
    std::vector<Level> levels_{Level{}};
    std::unordered_map<std::uint32_t, std::size_t> indents_;  ///< Of the line of each token.
    std::string out_;
    std::size_t column_ = 0;
    std::size_t indent_ = 0;
};

}  // namespace

std::optional<std::string> format_script(const Sources& sources, std::uint32_t file, Diagnostics& diagnostics) {
    const std::size_t errors = diagnostics.error_count();
    Tokens tokens;
    const ast::Unit unit = parse(sources, file, diagnostics, tokens);
    if (diagnostics.error_count() != errors) return std::nullopt;
    return Formatter(sources[file], pieces_of(sources, tokens), find_roles(unit)).run();
}

}  // namespace migoi::compiler
