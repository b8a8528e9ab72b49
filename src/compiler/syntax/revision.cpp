#include "compiler/syntax/revision.hpp"

#include <algorithm>
#include <utility>

#include "compiler/syntax/parse.hpp"

namespace migoi::compiler {
namespace {

using ast::Decl;

/// The tokens of a file that lie outside the bodies of its routines.
class Outline {
public:
    Outline(const ast::Unit& unit, const Sources& sources) {
        add_bodies(unit.declarations);
        Diagnostics reported_by_the_parser;
        for (Token& token : tokenise(sources, unit.source, reported_by_the_parser).tokens) {
            if (is_in_body(token.span)) continue;
            const std::uint32_t line = sources[unit.source].original_line(token.span.begin);
            words.push_back({token.kind, token.starts_line, std::string(text_of(sources, token.span)),
                             std::move(token.value), token.span.begin, line});
        }
    }

    [[nodiscard]] bool is_in_body(Span span) const {
        return (std::ranges::upper_bound(borders_, span.begin) - borders_.begin()) % 2 != 0;
    }

    struct Word {
        Token::Kind kind;
        bool starts_line;
        std::string text;
        std::string value;
        std::uint32_t start;
        std::uint32_t line;

        [[nodiscard]] bool reads_like(const Word& other) const {
            return kind == other.kind && text == other.text && value == other.value &&
                   (starts_line == other.starts_line || kind == Token::Kind::end);
        }
    };

    std::vector<Word> words;

private:
    void add_bodies(const std::vector<Decl>& declarations) {
        for (const Decl& decl : declarations) {
            if (!decl.body) {
                add_bodies(decl.members);
                continue;
            }
            borders_.push_back(decl.body->span.begin);
            // The heads of a state's handlers, `enter` and `exit` are declarations in the middle of its body.
            for (const Decl& part : decl.members) {
                if (part.body) borders_.insert(borders_.end(), {part.start.begin, part.body->span.begin});
            }
            borders_.push_back(decl.body->span.end);
        }
    }

    std::vector<std::uint32_t> borders_;  ///< In turn, where a stretch of body begins and where it ends.
};

/// Compares what the tokens do not show. The comments on a routine are not copied anywhere but to the routine.
bool have_same_shape(const Decl& before, const Decl& now) {
    const bool keeps_comments =
        now.body || (before.comments.before == now.comments.before && before.comments.after == now.comments.after);
    return before.kind == now.kind && before.modifiers == now.modifiers &&
           before.body.has_value() == now.body.has_value() && keeps_comments &&
           before.comments.was == now.comments.was && std::ranges::equal(before.members, now.members, have_same_shape);
}

/// False if the outlines differ, or if words that shared a line no longer do.
bool match_outlines(const Outline& before, const Outline& now, Revision& revision) {
    return std::ranges::equal(before.words, now.words, [&](const Outline::Word& old, const Outline::Word& word) {
        revision.starts.emplace_hint(revision.starts.end(), old.start, word.start);
        return old.reads_like(word) && (word.kind != Token::Kind::word ||
                                        revision.lines.emplace(old.line, word.line).first->second == word.line);
    });
}

std::string_view routine_text(const Decl& decl, const SourceFile& source) {
    const std::uint32_t begin = decl.name.span.begin;
    return decl.body ? std::string_view(source.text()).substr(begin, decl.body->span.end - begin) : "";
}

struct Versions {
    const SourceFile& before;
    const SourceFile& now;
};

void adopt(std::vector<Decl>& kept, std::vector<Decl>& parsed, Versions versions, Revision& revision) {
    for (std::size_t i = 0; i < kept.size(); ++i) {
        if (routine_text(kept[i], versions.before) != routine_text(parsed[i], versions.now))
            revision.edited.insert(&kept[i]);
        adopt(kept[i].members, parsed[i].members, versions, revision);
        parsed[i].members.swap(kept[i].members);
        kept[i] = std::move(parsed[i]);
    }
}

/// A place moves with the last mark that is not after it.
std::uint32_t moved_with(const std::map<std::uint32_t, std::uint32_t>& marks, std::uint32_t place) {
    auto mark = marks.upper_bound(place);
    if (mark == marks.begin()) return place;
    --mark;
    return place - mark->first + mark->second;
}

}  // namespace

Span Revision::moved(Span span) const {
    const std::uint32_t begin = moved_with(starts, span.begin);
    return {span.file, begin, span.end > span.begin ? moved_with(starts, span.end - 1) + 1 : begin};
}

std::uint32_t Revision::moved_line(std::uint32_t line) const { return moved_with(lines, line); }

std::optional<Revision> revise_unit(ast::Unit& unit, Sources& sources, std::string text) {
    const Outline old_outline(unit, sources);
    SourceFile& source = sources[unit.source];
    SourceFile old_source = std::exchange(source, SourceFile(source.path(), std::move(text)));
    Revision revision;
    ast::Unit parsed = parse(sources, unit.source, revision.diagnostics);
    const Outline outline(parsed, sources);
    const auto is_in_body = [&](const Diagnostic& diagnostic) { return outline.is_in_body(diagnostic.span); };
    if (!std::ranges::equal(unit.declarations, parsed.declarations, have_same_shape) ||
        !std::ranges::all_of(revision.diagnostics.all(), is_in_body) ||
        !match_outlines(old_outline, outline, revision)) {
        source = std::move(old_source);
        return std::nullopt;
    }
    adopt(unit.declarations, parsed.declarations, {old_source, source}, revision);
    unit.lost_words = std::move(parsed.lost_words);
    unit.text_hash = parsed.text_hash;
    for (ast::Import& import : unit.imports) {
        import.path.span = revision.moved(import.path.span);
        if (!import.alias.text.empty()) import.alias.span = revision.moved(import.alias.span);
    }
    return revision;
}

}  // namespace migoi::compiler
