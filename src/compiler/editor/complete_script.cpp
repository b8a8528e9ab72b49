#include "compiler/editor/candidates.hpp"
#include "compiler/editor/completion.hpp"
#include "compiler/editor/describe.hpp"
#include "compiler/editor/unfinished.hpp"
#include "core/paths.hpp"

namespace migoi::compiler::editor {
namespace {

constexpr int keyword_rank = 50;

void add_keywords(Items& items, std::initializer_list<const char*> words) {
    for (const char* word : words) items.push_back({.name = word, .rank = keyword_rank});
}

void add_declaration_keywords(Items& items, bool is_in_model) {
    add_keywords(items, {"task", "var", "const", "private", "debug"});
    if (is_in_model) {
        add_keywords(items, {"state", "track", "on", "init", "export", "static", "override", "initial", "final"});
    } else {
        add_keywords(items, {"import", "model", "struct", "enum", "event", "extern", "pure", "component"});
    }
}

void add_keywords_for(const CursorContext& cursor, const Unfinished& code, Items& items) {
    if (cursor.kind == CursorContext::Kind::type && code.is_at_start())
        add_declaration_keywords(items, cursor.model != nullptr);
    if (cursor.kind != CursorContext::Kind::value) return;
    add_keywords(items, {"true", "false", "null", "spawn", "start", "wait"});
    if (cursor.model != nullptr && cursor.model->base != nullptr) add_keywords(items, {"super"});
    if (code.before(1) == "wait") add_keywords(items, {"until"});
    if (code.before(1) == "start") add_keywords(items, {"detached"});
    if (!code.is_at_start() && !is_among(code.before(1), {")", "else", ":"})) return;
    add_keywords(items, {"var", "const", "if", "else", "while", "for", "switch", "case", "default", "break", "continue",
                         "return", "defer", "race", "sync", "every"});
    if (cursor.model != nullptr) add_keywords(items, {"goto", "stop", "enter", "exit", "on"});
}

/// The word before the cursor often tells what sort of name is wanted.
void narrow(const Unfinished& code, Items& items) {
    const std::string_view word = code.before(1);
    const auto keep = [&](const auto& is_wanted) { std::erase_if(items, std::not_fn(is_wanted)); };
    const auto is_state = [](const Item& item) {
        return item.kind == Item::Kind::state || item.declaration.starts_with("state ");
    };
    if (word == "goto" || (word == "next" && code.before(2) == "goto")) {
        keep([&](const Item& item) {
            return (is_state(item) && item.kind != Item::Kind::constant) || item.name == "previous_state";
        });
        if (word == "goto") add_keywords(items, {"next"});
    } else if (code.names_handled_event()) {
        keep([](const Item& item) { return item.kind == Item::Kind::event; });
    } else if (is_among(word, {"spawn", "as", "is"}) || code.names_attached_model() ||
               (word == ":" && code.before(3) == "model")) {
        keep([&](const Item& item) {
            const bool takes_components = word != "spawn" && word != ":";
            return item.kind == Item::Kind::model ||
                   (takes_components && item.declaration.starts_with("extern component"));
        });
    }
    for (Item& item : items) {
        const bool is_awaited = item.kind == Item::Kind::task || (item.kind == Item::Kind::event && word == "wait");
        if ((is_among(word, {"wait", "start", "detached"}) && is_awaited) ||
            (code.before(2) == "in_state" && is_state(item)))
            item.rank = 0;
    }
}

/// The word at the cursor, or the whole of a literal that it is in.
Span argument_at(const Typing& typing) {
    const Lexed lexed{std::string(typing.text)};
    Span string;
    for (const Token& token : std::span(lexed.tokens).first(lexed.index_at(typing.offset + 1))) {
        const bool is_inside = token.span.begin < typing.offset && typing.offset <= token.span.end;
        if (token.kind == Token::Kind::string_begin) string = token.span;
        if (is_inside && (token.kind == Token::Kind::real || token.kind == Token::Kind::invalid)) return token.span;
        if (is_inside && token.kind == Token::Kind::string_text) string.end = typing.offset;
    }
    if (string.end != typing.offset || typing.offset == 0) return word_around(typing.text, typing.offset);
    std::size_t last = lexed.index_at(typing.offset);
    while (last + 1 < lexed.tokens.size() && lexed.tokens[last].kind != Token::Kind::string_end) ++last;
    return string.to(lexed.tokens[last].span);
}

/// The declaration of the overload that the call resolves to as it stands, or nothing.
std::string chosen_overload(const Typing& typing, Span name) {
    const Analysis analysis = typing.analyse(std::string(typing.text));
    const std::optional<std::uint32_t> source = analysis.source_at(migoi::text_of(typing.path));
    const std::optional<Hover> shown = source ? hover(analysis, typing.notation, *source, name.begin) : std::nullopt;
    return shown ? shown->item.declaration : "";
}

}  // namespace

Completion complete_script(const Typing& typing) {
    const Span word = word_around(typing.text, typing.offset);
    const Unfinished code(typing.text, word);
    Completion result{word.begin};
    if (!code.is_in_code() || code.follows_number()) return result;
    const std::optional<std::string> finished = code.finished();
    if (!finished) {
        if (code.is_at_start())
            add_keywords(result.items, {"state", "initial", "final", "override", "case", "default"});
        if (!code.is_at_start() && code.before(1) != ".")
            add_keywords(result.items, {"frames", "seconds", "in", "on", "as", "is"});
        return result;
    }
    const Analysis analysis = typing.analyse(*finished);
    if (const std::optional<CursorContext>& cursor = analysis.stages().index.cursor) {
        result.items = candidates_in_script(analysis, *cursor);
        add_keywords_for(*cursor, code, result.items);
        narrow(code, result.items);
    }
    return result;
}

/// The overloads are what could be completed in the place of the whole call, under the callee's name.
Signatures signatures_in_script(const Typing& typing) {
    const Unfinished arguments(typing.text, argument_at(typing));
    if (!arguments.is_in_code()) return {};
    const std::optional<Unfinished::Call> call = arguments.call();
    if (!call) return {};
    const std::optional<std::string> finished =
        Unfinished(arguments.text(), {0, call->name.begin, call->end}).finished();
    if (!finished) return {};
    Signatures result{.argument = call->argument};
    const Analysis analysis = typing.analyse(*finished);
    if (const std::optional<CursorContext>& cursor = analysis.stages().index.cursor)
        result.overloads = candidates_in_script(analysis, *cursor);
    std::erase_if(result.overloads, [&](const Item& item) {
        return item.name != part_of(typing.text, call->name) || !item.declaration.ends_with(')');
    });
    const std::string chosen = result.overloads.size() > 1 ? chosen_overload(typing, call->name) : "";
    const auto misfit = [&](const Item& item) {
        return std::pair(item.parameters.size() <= call->argument && call->argument > 0, item.declaration != chosen);
    };
    result.likeliest =
        static_cast<std::size_t>(std::ranges::min_element(result.overloads, {}, misfit) - result.overloads.begin());
    return result;
}

}  // namespace migoi::compiler::editor
