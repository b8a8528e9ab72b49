#include "compiler/editor/completion.hpp"
#include "compiler/editor/describe.hpp"
#include "compiler/editor/vocabulary.hpp"
#include "compiler/editor/words.hpp"
#include "compiler/shot/keywords.hpp"
#include "compiler/shot/line.hpp"
#include "compiler/shot/script_names.hpp"

namespace migoi::compiler::editor {
namespace {

/// The words and signs of a line up to the offset, in lower case. Nothing in a comment.
std::optional<std::vector<ast::Name>> words_before(std::string_view text, std::uint32_t offset) {
    const Span place{0, line_start(text, offset), offset};
    if (part_of(text, place).find("//") != std::string_view::npos) return std::nullopt;
    Diagnostics ignored;
    pattern::Reporter reporter(ignored);
    std::vector<ast::Name> words;
    for (shot::Line line(part_of(text, place), place, reporter); !line.is_over(); line.advance())
        words.push_back({shot::key_of(line.peek().name), line.peek().name.span});
    return words;
}

bool takes_subject(std::string_view word) {
    const shot::Keyword* command = shot::find_command(word);
    return command != nullptr && command->has_subject();
}

std::optional<Item> pattern_named(const Analysis& analysis, const std::string& name, std::uint32_t own_file) {
    std::optional<Span> found;
    for (const auto& [key, span] : analysis.stages().index.patterns) {
        if (is_same_word(key.second, name) && (!found || key.first == own_file)) found = span;
    }
    return found ? std::optional(describe_pattern(analysis, *found)) : std::nullopt;
}

/// Compiles the line with the cursor's name and `tail` in the place of all from `begin` on.
Items names_in_shot(const Typing& typing, std::uint32_t begin, const std::string& tail, shot::Sort sort,
                    bool is_subject) {
    const std::string_view rest = typing.text.substr(line_end(typing.text, begin));
    const Analysis analysis =
        typing.analyse(fmt::format("{}{}{}{}", typing.text.substr(0, begin), cursor_name, tail, rest));
    const std::optional<CursorContext>& cursor = analysis.stages().index.cursor;
    if (!cursor) return {};
    const shot::ScriptNames scripts(analysis.stages().units);
    const Items built_in = shot_variables();
    const bool is_global = typing.text.substr(0, begin).ends_with('.');
    Items items;
    for (const std::string& name : cursor->names) {
        const bool is_member = sort == shot::Sort::variable && !is_global;
        std::vector<shot::Declared> found = is_member ? scripts.members(sort, {name}) : scripts.top_level(sort, {name});
        if (found.empty() && is_subject) found = scripts.members(sort, {name});
        if (std::optional<Item> named = is_subject ? pattern_named(analysis, name, cursor->file) : std::nullopt) {
            items.push_back(std::move(*named));
        } else if (is_member && std::ranges::count(built_in, name, &Item::name) != 0) {
            continue;
        } else if (found.empty()) {
            items.push_back({name, is_subject ? Item::Kind::task : Item::Kind::variable});
        } else if (sort != shot::Sort::variable || shot::number_type(found.front().decl->variable)) {
            items.emplace_back(describe(analysis, *found.front().decl)).rank = 1;
        }
    }
    return items;
}

Items subjects_of(const Typing& typing, const std::string& command, std::uint32_t begin) {
    return names_in_shot(typing, begin, "", command == "fire" ? shot::Sort::model : shot::Sort::routine, true);
}

void append(Items& items, Items more) { std::ranges::move(more, std::back_inserter(items)); }

Signatures only(Items items, std::string_view name, std::size_t argument) {
    std::erase_if(items, [&](const Item& item) { return !is_same_word(item.name, name); });
    items.resize(std::min<std::size_t>(items.size(), 1));
    return {std::move(items), 0, argument};
}

}  // namespace

Completion complete_shot(const Typing& typing) {
    const std::uint32_t begin = word_around(typing.text, typing.offset).begin;
    const std::optional<std::vector<ast::Name>> words = words_before(typing.text, begin);
    if (!words) return {};
    const std::string first = words->empty() ? "" : words->front().text;
    const std::string last = words->empty() ? "" : words->back().text;
    if (words->size() == 1 && takes_subject(first)) return {begin, subjects_of(typing, first, begin)};
    if (first == "pattern")
        return {begin, last == ":" ? names_in_shot(typing, begin, "", shot::Sort::model, false) : Items{}};
    if ((words->size() == 1 && first == "var") || (last != "." && typing.is_automatic)) return {};

    const auto count = [&](const char* sign) { return std::ranges::count(*words, sign, &ast::Name::text); };
    const bool is_assigned = words->empty() || (words->size() == 2 && last == ".");
    const auto unclosed = static_cast<std::size_t>(std::max<std::ptrdiff_t>(count("(") - count(")"), 0));
    Items items = words->empty() ? shot_commands() : Items{};
    append(items, names_in_shot(typing, begin, is_assigned ? " = 0" : std::string(unclosed, ')'), shot::Sort::variable,
                                false));
    if (last != ".") append(items, shot_variables());
    if (last != "." && !words->empty()) append(items, shot_functions());
    return {begin, std::move(items)};
}

Signatures signatures_in_shot(const Typing& typing) {
    const std::optional<std::vector<ast::Name>> words = words_before(typing.text, typing.offset);
    if (!words || words->empty() || words->front().span.end == typing.offset) return {};
    // For the command and each open bracket, the word before it and the commas so far.
    std::vector<std::pair<std::string, std::size_t>> open{{words->front().text, 0}};
    for (std::size_t i = 1; i < words->size(); ++i) {
        const std::string& sign = (*words)[i].text;
        if (sign == "(") open.emplace_back((*words)[i - 1].text, 0);
        if (sign == ")" && open.size() > 1) open.pop_back();
        if (sign == ",") ++open.back().second;
    }
    for (; open.size() > 1; open.pop_back()) {
        Signatures function = only(shot_functions(), open.back().first, open.back().second);
        if (!function.overloads.empty()) return function;
    }
    const auto& [word, argument] = open.front();
    Signatures command = only(shot_commands(), word, argument);
    if (command.overloads.empty() || command.overloads[0].parameters.empty()) return {};
    if (!takes_subject(word) || argument == 0) return command;
    const ast::Name& subject = (*words)[1];
    for (const Item& callee : only(subjects_of(typing, word, subject.span.begin), subject.text, 0).overloads) {
        Item& item = command.overloads[0];
        item.parameters[0] = callee.name;
        item.parameters.insert(item.parameters.end(), callee.parameters.begin(), callee.parameters.end());
        item.declaration = word + " " + joined(item.parameters, ", ");
        if (!callee.documentation.empty()) item.documentation = callee.documentation;
    }
    return command;
}

}  // namespace migoi::compiler::editor
