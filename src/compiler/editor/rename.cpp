#include "compiler/editor/rename.hpp"

#include "compiler/common/backwards.hpp"
#include "compiler/common/notation.hpp"
#include "compiler/editor/lexed.hpp"
#include "compiler/editor/words.hpp"
#include "core/paths.hpp"

namespace migoi::compiler::editor {
namespace {

std::string where_is(const Analysis& program, Span span) {
    const SourceFile& source = program.sources()[span.file];
    return fmt::format("{}:{}", migoi::text_of(path_of(source.path()).filename()), source.original_line(span.begin));
}

std::vector<const Occurrence*> members_in(const Analysis& program, const Family& family) {
    std::vector<const Occurrence*> members = program.occurrences_of(family.name);
    std::erase_if(members,
                  [&](const Occurrence* each) { return !family.places.contains(program.place_of(each->span)); });
    return members;
}

/// Each place where the word stands on its own in the text, in any letter case.
std::vector<std::uint32_t> places_of_word(const std::string& text, const std::string& word) {
    const std::string lower = lower_case(text);
    const std::string wanted = lower_case(word);
    std::vector<std::uint32_t> places;
    for (std::size_t at = lower.find(wanted); at != std::string::npos; at = lower.find(wanted, at + 1)) {
        const Span whole = word_around(lower, static_cast<std::uint32_t>(at));
        if (whole.begin == at && whole.end == at + word.size()) places.push_back(whole.begin);
    }
    return places;
}

Status check_declaration(const Analysis& program, const ast::Decl& decl) {
    const Recorder::Home& home = program.recorder().home_of(&decl);
    const std::string& name = decl.name.text;
    if (home.parent == nullptr && name == "main" && home.symbol->routine != nullptr)
        return Error{"`main` is where the program starts"};
    for (const ast::Decl* outer = &decl; outer != nullptr; outer = program.recorder().home_of(outer).parent) {
        if (outer->has(ast::Decl::is_extern))
            return Error{
                fmt::format("the game's C++ knows `{}` by this name, since `{}` is `extern`", name, outer->name.text)};
    }
    for (const ast::Unit& unit : program.stages().units) {
        for (const auto& [path, text] : unit.cpp_files) {
            for (const std::uint32_t at : places_of_word(text, name)) {
                if (text.compare(at, name.size(), name) == 0)
                    return Error{fmt::format("the C++ in `{}` may name `{}`", path, name)};
            }
        }
    }
    return {};
}

bool may_be_use(const SourceFile& source, const Lexed* script, std::uint32_t at, const std::string& name) {
    if (script == nullptr)
        return part_of(source.text(), {0, line_start(source.text(), at), at}).find("//") == std::string::npos;
    const std::size_t next = script->index_at(at + 1);
    const Token& token = script->tokens[std::max<std::size_t>(next, 1) - 1];
    return token.kind == Token::Kind::invalid ? at < token.span.end : token.span.begin == at && token.text == name;
}

/// An error can keep the compiler from a use, which would then be left with the old name.
Status check_no_use_is_hidden(const Analysis& program, const Family& family) {
    if (program.stages().result.diagnostics.error_count() == 0 || family.role == Role::element) return {};
    std::set<std::pair<std::uint32_t, std::uint32_t>> understood;
    for (const Occurrence* each : program.occurrences_of(family.name))
        understood.emplace(each->span.file, each->span.begin);
    for (std::uint32_t file = 0; file < program.sources().size(); ++file) {
        const SourceFile& source = program.sources()[file];
        const Notation notation = notation_of(path_of(source.path())).value_or(Notation::bulletml);
        if (source.is_translated() || notation == Notation::bulletml || program.is_built_in(file)) continue;
        if (family.is_local() && program.place_of({file}).path != family.places.begin()->path) continue;
        std::vector<std::uint32_t> places = places_of_word(source.text(), family.name);
        std::erase_if(places, [&](std::uint32_t at) { return understood.contains({file, at}); });
        const auto script =
            notation == Notation::script && !places.empty() ? std::make_unique<Lexed>(source.text()) : nullptr;
        for (const std::uint32_t at : places) {
            if (may_be_use(source, script.get(), at, family.name))
                return Error{fmt::format("an error hides what `{}` means at {}; fix the errors first", family.name,
                                         where_is(program, {file, at, at}))};
        }
    }
    return {};
}

Place after_renaming(Place place, const Family& family, const std::string& name) {
    const Place old = place;
    for (auto each = family.places.lower_bound({old.path}); each != family.places.end() && each->path == old.path;
         ++each) {
        const std::uint32_t growth = static_cast<std::uint32_t>(name.size()) - (each->end - each->begin);
        if (each->end <= old.begin) place.begin += growth;
        if (each->end <= old.end) place.end += growth;
    }
    return place;
}

Status check_no_new_error(const Analysis& before, const Analysis& after, const Family& family,
                          const std::string& name) {
    std::set<std::pair<Place, Code>> known;
    for (const Diagnostic& diagnostic : before.stages().result.diagnostics.all())
        known.emplace(after_renaming(before.place_of(diagnostic.span), family, name), diagnostic.code);
    const Diagnostic* first = nullptr;
    for (const Diagnostic& diagnostic : after.stages().result.diagnostics.all()) {
        if (!diagnostic.is_error || known.contains({after.place_of(diagnostic.span), diagnostic.code})) continue;
        if (first == nullptr || (diagnostic.code == Code::duplicate && first->code != Code::duplicate))
            first = &diagnostic;
    }
    if (first == nullptr) return {};
    return Error{fmt::format("that would be an error at {}: {}", where_is(after, first->span), first->message)};
}

}  // namespace

Family find_family(std::span<const Analysis> programs, const Occurrence& start) {
    const Analysis& home = programs.front();
    const bool has_declared_name = start.has_target() && is_word(home.text_at(start.target));
    Family family{std::string(home.text_at(has_declared_name ? start.target : start.span)), start.role};
    std::set<Link> links;
    for (const Analysis& program : programs) program.add_links(family.name, links);
    family.places = family_of(home.place_of(start.span), links);
    for (const auto& [use, declaration] : links) {
        if (family.places.contains(declaration)) family.declarations.insert(declaration);
    }
    return family;
}

Status check_renamable(const Analysis& program, const Family& family) {
    if (family.role == Role::built_in) return Error{fmt::format("`{}` is built in", family.name)};
    if (family.role == Role::file) return Error{"this names a file; rename the file, and then the paths to it"};
    if (family.declarations.empty()) return Error{fmt::format("nothing here declares `{}`", family.name)};
    for (const Occurrence* each : members_in(program, family)) {
        if (each->has_target() && program.is_built_in(each->target.file))
            return Error{fmt::format("`{}` is built in", family.name)};
        if (each->role == Role::alias && program.text_at(each->target) != family.name)
            return Error{fmt::format("`{}` is named after its file; import that with `as` and a name", family.name)};
        if (each->decl == nullptr || !each->declares()) continue;
        if (Status status = check_declaration(program, *each->decl); !status) return status;
    }
    return check_no_use_is_hidden(program, family);
}

Status check_new_name(const Family& family, const std::string& name) {
    if (family.role != Role::element) {
        return is_word(name) && name != cursor_name
                   ? Status()
                   : Error{"a name is made of the letters A to Z, digits and `_`, and begins with no digit"};
    }
    if (name.empty() || name.find_first_of("<>&\"'\n\r\t") != std::string::npos)
        return Error{"a label is one line of text without `<`, `>`, `&` or quotes"};
    return {};
}

std::string renamed(std::string text, const std::string& path, const Family& family, const std::string& name) {
    for (const Place& place : backwards(family.places)) {
        if (place.path == path) text.replace(place.begin, place.end - place.begin, name);
    }
    return text;
}

Status check_same_meaning(const Analysis& before, const Analysis& after, const Family& family,
                          const std::string& name) {
    if (Status status = check_no_new_error(before, after, family, name); !status) return status;
    if (family.role == Role::element && name.starts_with("top") != family.name.starts_with("top"))
        return Error{"a pattern starts with each action whose label begins with `top`, so that must stay as it is"};
    std::set<Link> old_links;
    std::set<Link> links;
    for (const std::string& each : {family.name, name}) {
        before.add_links(each, old_links);
        after.add_links(each, links);
    }
    std::set<Link> expected;
    for (const auto& [use, declaration] : old_links)
        expected.emplace(after_renaming(use, family, name), after_renaming(declaration, family, name));
    std::vector<Link> changed;
    std::ranges::set_symmetric_difference(expected, links, std::back_inserter(changed));
    if (changed.empty()) return {};
    const Place& use = changed.front().first;
    const Span span{after.source_at(use.path).value_or(0), use.begin, use.end};
    return Error{fmt::format("`{}` at {} would stand for something else", after.text_at(span), where_is(after, span))};
}

std::optional<std::uint32_t> place_for_old_name(const Analysis& program, const Occurrence& name) {
    const ast::Decl* decl = name.declares() ? name.decl : nullptr;
    if (decl == nullptr || decl->kind == ast::Decl::Kind::function || decl->variable.is_const ||
        !decl->comments.was.empty())
        return std::nullopt;
    if (decl->start.end == 0) return name.span.begin;
    // In `int a, b;` the attribute would belong to `a`.
    const Span before = (decl->variable.type ? decl->variable.type->span : decl->start).after().to(name.span.before());
    const bool is_later_variable =
        decl->kind == ast::Decl::Kind::variable && program.text_at(before).find(',') != std::string::npos;
    return is_later_variable ? std::nullopt : std::optional(decl->start.begin);
}

}  // namespace migoi::compiler::editor
