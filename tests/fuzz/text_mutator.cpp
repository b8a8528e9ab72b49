#include "fuzz/text_mutator.hpp"

#include <array>
#include <cctype>

#include "core/encoding.hpp"
#include "fuzz/bundle.hpp"

namespace migoi::fuzz {
namespace {

using namespace std::string_view_literals;

/// Spaces, digits, signs and quotes from other keyboards, bytes of other encodings, and broken UTF-8.
constexpr std::array odd_characters{"\xc2\xa0"sv,     "\xe3\x80\x80"sv, "\xef\xbc\x91"sv, "\xef\xbc\x8c"sv,
                                    "\xe2\x80\x9c"sv, "\xe2\x80\x99"sv, "\xef\xbb\xbf"sv, "\xf0\x9f\x8e\xae"sv,
                                    "\x95\x5c"sv,     "\xe9"sv,         "\xe3\x80"sv,     "\xed\xa0\x80"sv,
                                    "\t"sv,           "\r"sv,           "\0"sv,           "\\"sv};

/// Files of one line end, whose encoding a text is to take.
constexpr std::array ways_to_save{"\xef\xbb\xbf\r\n"sv, "\r"sv, "\xff\xfe\r\0\n\0"sv, "\xfe\xff\0\n"sv};

constexpr std::array xml_encodings{"Shift_JIS", "EUC-JP", "windows-1252", "ISO-8859-15", "UTF-16"};

constexpr std::array edge_numbers{"0",
                                  "1",
                                  "2",
                                  "3",
                                  "-1",
                                  "15",
                                  "16",
                                  "31",
                                  "32",
                                  "63",
                                  "64",
                                  "255",
                                  "256",
                                  "1000",
                                  "32767",
                                  "32768",
                                  "65535",
                                  "65536",
                                  "268435455",
                                  "1000000000",
                                  "2147483647",
                                  "2147483648",
                                  "4294967295",
                                  "4294967296",
                                  "-2147483648",
                                  "0.5",
                                  "0.0",
                                  "-0.0",
                                  "1e38",
                                  "1e39",
                                  "1e308",
                                  "1e-45",
                                  "(0.0 / 0.0)",
                                  "9223372036854775807",
                                  "18446744073709551615"};

enum class PieceKind : std::uint8_t { word, number, operation, other };

struct Piece {
    std::string_view text;
    PieceKind kind;
};

PieceKind kind_of_letter(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    if (std::isdigit(byte) != 0) return PieceKind::number;
    if (std::isalpha(byte) != 0 || letter == '_' || byte >= 0x80) return PieceKind::word;
    return std::string_view("+-*/%<>=!&|^~").find(letter) != std::string_view::npos ? PieceKind::operation
                                                                                    : PieceKind::other;
}

bool goes_on(PieceKind kind, std::string_view rest) {
    const PieceKind next = kind_of_letter(rest[0]);
    if (kind == PieceKind::number && rest[0] == '.') return !rest.starts_with("..");
    if (kind == PieceKind::word || kind == PieceKind::number) return next <= PieceKind::number;
    return kind == PieceKind::operation && next == kind;
}

/// Without spaces and comments. There is at least one.
std::vector<Piece> pieces_of(std::string_view text) {
    std::vector<Piece> pieces;
    while (!text.empty()) {
        const PieceKind kind = kind_of_letter(text[0]);
        std::size_t length = 1;
        while (length < text.size() && goes_on(kind, text.substr(length))) ++length;
        if (text.starts_with("//")) {
            length = std::min(text.find('\n'), text.size());
        } else if (text[0] != ' ' && text[0] != '\n') {
            pieces.push_back({text.substr(0, length), kind});
        }
        text.remove_prefix(length);
    }
    if (pieces.empty()) pieces.push_back({text, PieceKind::other});
    return pieces;
}

class TextMutator {
public:
    TextMutator(std::string_view text, std::string_view donor, Dice& dice)
        : text_(text), donor_(donor), dice_(dice), pieces_(pieces_of(text)) {}

    std::string swap_piece() {
        const std::vector<Piece> donated = dice_.one_in(4) ? pieces_of(donor_) : pieces_;
        const std::size_t at = find(pieces_, [&](std::size_t i) { return pieces_[i].kind != PieceKind::other; });
        const std::size_t from = find(donated, [&](std::size_t i) {
            return donated[i].kind == pieces_[at].kind && donated[i].text != pieces_[at].text &&
                   have_a_neighbour_alike(at, donated, i);
        });
        return with(pieces_[at].text, donated[from].text);
    }

    std::string set_number() {
        const std::size_t at = find(pieces_, [&](std::size_t i) { return pieces_[i].kind == PieceKind::number; });
        return with(pieces_[at].text, dice_.any_of(edge_numbers));
    }

    /// A number or a bracketed part becomes another such part.
    std::string swap_brackets() {
        const std::string_view place = any_brackets();
        const std::size_t at = find(pieces_, [&](std::size_t i) { return pieces_[i].kind == PieceKind::number; });
        return with(dice_.one_in(3) ? pieces_[at].text : place, any_brackets());
    }

    std::string remove_block() { return with(any_block(text_), ""); }
    std::string take_block() { return with(any_block(text_).substr(0, 0), any_block(donor_)); }

    std::string copy_block() {
        const std::string_view block = any_block(text_);
        return with((dice_.one_in(3) ? block : any_block(text_)).substr(0, 0), block);
    }

    std::string add_odd_character() {
        const std::string_view piece = dice_.any_of(pieces_).text;
        return with(piece.substr(dice_.below(piece.size() + 1), dice_.below(2)), dice_.any_of(odd_characters));
    }

    /// Only the first file of a bundle, whose separators must stay as they are.
    std::string save_otherwise() {
        const std::string_view first = text_.substr(0, text_.find(bundle_separator));
        if (!first.starts_with('<') || dice_.one_in(2))
            return with(first, core::encode_like(dice_.any_of(ways_to_save), first).value());
        const std::size_t declared = first.starts_with("<?xml") ? first.find('>') + 1 : 0;
        return with(first.substr(0, declared), std::string("<?xml version='1.0' encoding='") +
                                                   dice_.any_of(xml_encodings) + "'?><!-- \x95\xb6 -->");
    }

    std::string insert(std::string_view snippet) {
        const std::string_view block = any_block(text_);
        std::string line = std::string(snippet) + "\n";
        for (std::size_t at = 0; (at = line.find(word_mark, at)) != std::string::npos;) {
            const std::string_view word = any_word();
            line.replace(at, word_mark.size(), word);
            at += word.size();
        }
        const std::size_t around = line.find(block_mark);
        if (around == std::string::npos) return with(block.substr(0, 0), line);
        return with(block, line.replace(around, block_mark.size(), "\n" + std::string(block)));
    }

private:
    static constexpr std::string_view word_mark = "¤";
    static constexpr std::string_view block_mark = "§";

    /// Any piece, if none that fits turns up.
    std::size_t find(const std::vector<Piece>& pieces, const std::function<bool(std::size_t)>& fits) {
        std::size_t at = dice_.below(pieces.size());
        for (int tries = 0; tries < 100 && !fits(at); ++tries) at = dice_.below(pieces.size());
        return at;
    }

    [[nodiscard]] bool have_a_neighbour_alike(std::size_t at, const std::vector<Piece>& others,
                                              std::size_t other) const {
        const auto is_alike = [&](std::size_t ours, std::size_t theirs) {
            return ours < pieces_.size() && theirs < others.size() && pieces_[ours].text == others[theirs].text;
        };
        return is_alike(at - 1, other - 1) || is_alike(at + 1, other + 1);
    }

    std::string_view any_word() {
        return pieces_[find(pieces_, [&](std::size_t i) { return pieces_[i].kind == PieceKind::word; })].text;
    }

    std::string_view any_brackets() {
        const std::size_t first = find(pieces_, [&](std::size_t i) { return pieces_[i].text == "("; });
        std::size_t last = first;
        for (int depth = 1; depth > 0 && last + 1 < pieces_.size();) {
            ++last;
            depth += static_cast<int>(pieces_[last].text == "(") - static_cast<int>(pieces_[last].text == ")");
        }
        if (pieces_[first].text != "(") last = first;
        return {pieces_[first].text.data(), pieces_[last].text.data() + pieces_[last].text.size()};
    }

    /// A line, those after it that are indented further, and the one that closes them.
    std::string_view any_block(std::string_view text) {
        const auto indent_at = [&](std::size_t at) {
            return std::min(text.find_first_not_of(' ', at), text.size()) - at;
        };
        const auto next_line = [&](std::size_t at) { return std::min(text.find('\n', at), text.size() - 1) + 1; };
        if (text.empty()) return text;
        const std::size_t begin = text.rfind('\n', dice_.below(text.size())) + 1;
        std::size_t end = next_line(begin);
        const std::size_t second = end;
        while (end < text.size() && (text[end] == '\n' ? end != second : indent_at(end) > indent_at(begin)))
            end = next_line(end);
        return text.substr(begin, (end != second ? next_line(end) : end) - begin);
    }

    /// `part` lies in the text.
    [[nodiscard]] std::string with(std::string_view part, std::string_view replacement) const {
        return std::string(text_).replace(static_cast<std::size_t>(part.data() - text_.data()), part.size(),
                                          replacement);
    }

    std::string_view text_;
    std::string_view donor_;
    Dice& dice_;
    std::vector<Piece> pieces_;
};

}  // namespace

void mutate_text(std::string& text, const std::string& donor, std::span<const std::string_view> snippets, Dice& dice) {
    constexpr std::array ways{&TextMutator::swap_piece,   &TextMutator::swap_piece, &TextMutator::swap_piece,
                              &TextMutator::set_number,   &TextMutator::set_number, &TextMutator::swap_brackets,
                              &TextMutator::remove_block, &TextMutator::take_block, &TextMutator::copy_block,
                              &TextMutator::copy_block};
    if (dice.one_in(6)) return dice.mutate_bytes(text);
    TextMutator mutator(text, donor, dice);
    if (dice.one_in(12)) {
        text = dice.one_in(3) ? mutator.save_otherwise() : mutator.add_odd_character();
        return;
    }
    text = dice.one_in(4) ? mutator.insert(dice.any_of(snippets)) : (mutator.*dice.any_of(ways))();
}

}  // namespace migoi::fuzz
