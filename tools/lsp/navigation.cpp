// Reading code: what a name is, where it is declared and used, and what a file holds.
#include <migoi/detail/text.hpp>

#include "compiler/editor/describe.hpp"
#include "compiler/editor/generated_code.hpp"
#include "compiler/editor/outline.hpp"
#include "core/paths.hpp"
#include "driver/files.hpp"
#include "driver/module_source.hpp"
#include "driver/system.hpp"
#include "lsp/server.hpp"

namespace migoi::lsp {
namespace {

constexpr std::size_t most_workspace_symbols = 500;

std::optional<std::string> copy_in_cache(const compiler::SourceFile& library) {
    const std::optional<fs::path> cache = driver::user_cache_folder();
    if (!cache) return std::nullopt;
    const fs::path path = *cache / "migoi-library" /
                          fmt::format("{:x}", static_cast<std::uint64_t>(core::id_of(library.text()))) /
                          path_of(library.path()).filename().replace_extension(".migoi");
    return driver::write_if_changed(path, library.text()) ? std::optional(text_of(path)) : std::nullopt;
}

Json nested_symbols(const std::vector<editor::Heading>& headings, const compiler::SourceFile& file, bool knows_all) {
    Json symbols = Json::array();
    for (const editor::Heading& heading : headings) {
        symbols.push_back({{"name", heading.name},
                           {"detail", heading.detail},
                           {"kind", symbol_kind(heading.kind, knows_all)},
                           {"range", range_json(file, heading.extent.begin, heading.extent.end)},
                           {"selectionRange", range_json(file, heading.name_span.begin, heading.name_span.end)},
                           {"children", nested_symbols(heading.children, file, knows_all)}});
    }
    return symbols;
}

/// Whether the letters of the query come in the name, in their order.
bool fits_query(std::string_view name, std::string_view query) {
    for (const char c : name) {
        if (!query.empty() && detail::ascii_lower(c) == detail::ascii_lower(query.front())) query.remove_prefix(1);
    }
    return query.empty();
}

struct FlatSymbols {
    const compiler::SourceFile& file;
    std::string uri;
    std::string_view query;
    bool knows_all;

    void add(const std::vector<editor::Heading>& headings, const std::string& container, Json& out) const {
        for (const editor::Heading& heading : headings) {
            if (fits_query(heading.name, query)) {
                out.push_back(
                    {{"name", heading.name},
                     {"kind", symbol_kind(heading.kind, knows_all)},
                     {"containerName", container},
                     {"location",
                      {{"uri", uri}, {"range", range_json(file, heading.extent.begin, heading.extent.end)}}}});
            }
            add(heading.children, heading.name, out);
        }
    }
};

}  // namespace

Json Server::location_json(const editor::Analysis& analysis, compiler::Span span) {
    const compiler::SourceFile& source = analysis.sources()[span.file];
    const std::optional<std::string> path =
        analysis.is_built_in(span.file) ? copy_in_cache(source) : analysis.place_of(span).path;
    if (!path) return nullptr;
    return {{"uri", workspace_.uri_of(*path)}, {"range", range_json(source, span.begin, span.end)}};
}

const compiler::SourceFile& Server::Reach::source_at(const std::string& path) const {
    const auto [analysis, source] = find(path);
    return analysis->sources()[source];
}

std::pair<const editor::Analysis*, std::uint32_t> Server::Reach::find(const std::string& path) const {
    for (const editor::Analysis& analysis : analyses) {
        if (const std::optional<std::uint32_t> source = analysis.source_at(path)) return {&analysis, *source};
    }
    throw std::logic_error("a name occurs in a file that no program has");
}

std::optional<Server::Reach> Server::reach_of(const Json& params, bool in_all_programs) {
    const std::optional<Cursor> cursor = cursor_of(params, member(params, {"position"}));
    const compiler::Occurrence* start =
        cursor ? cursor->analysis.occurrence_at(cursor->source, cursor->offset) : nullptr;
    if (!cursor || start == nullptr) return std::nullopt;
    Reach reach;
    reach.start = start->span;
    reach.programs.push_back(cursor->subject.program);
    reach.analyses.push_back(cursor->analysis);
    for (std::size_t known = 0; std::exchange(known, reach.programs.size()) != reach.programs.size();) {
        reach.family = editor::find_family(reach.analyses, *start);
        if (!in_all_programs || reach.family.is_local()) break;
        std::set<std::string> paths;
        for (const editor::Place& place : reach.family.places) paths.insert(place.path);
        for (const std::string& path : paths) {
            for (const Program* program : workspace_.programs_with(path)) {
                if (std::ranges::count(reach.programs, program) != 0) continue;
                reach.programs.push_back(program);
                reach.analyses.push_back(workspace_.analyse(*program));
            }
        }
    }
    return reach;
}

Json Server::hover(const Json& params) {
    const std::optional<Cursor> cursor = cursor_of(params, member(params, {"position"}));
    if (!cursor) return nullptr;
    const compiler::Notation notation = cursor->subject.notation;
    const std::optional<editor::Hover> shown =
        editor::hover(cursor->analysis, notation, cursor->source, cursor->offset);
    if (!shown) return nullptr;
    std::string text = shown->item.declaration;
    if (client_.has_markdown_hovers)
        text = fmt::format("```{}\n{}\n```", notation == compiler::Notation::bulletml ? "xml" : "migoi", text);
    if (!shown->item.documentation.empty()) text += "\n\n" + shown->item.documentation;
    return {{"contents", markup_json(text, client_.has_markdown_hovers)},
            {"range", range_json(cursor->analysis.sources()[cursor->source], shown->span.begin, shown->span.end)}};
}

Json Server::definition(const Json& params) {
    Json locations = Json::array();
    const std::optional<Cursor> cursor = cursor_of(params, member(params, {"position"}));
    const compiler::Occurrence* name =
        cursor ? cursor->analysis.occurrence_at(cursor->source, cursor->offset) : nullptr;
    if (!cursor || name == nullptr) return locations;
    for (const compiler::Span span : cursor->analysis.definitions_of(*name)) {
        if (Json location = location_json(cursor->analysis, span); !location.is_null())
            locations.push_back(std::move(location));
    }
    return locations;
}

Json Server::references(const Json& params) {
    Json locations = Json::array();
    const std::optional<Reach> reach = reach_of(params, true);
    if (!reach) return locations;
    const bool wants_declarations = member(params, {"context", "includeDeclaration"}) == true;
    for (const editor::Place& place : reach->family.places) {
        if (!wants_declarations && reach->family.declarations.contains(place)) continue;
        const auto [analysis, source] = reach->find(place.path);
        if (Json location = location_json(*analysis, {source, place.begin, place.end}); !location.is_null())
            locations.push_back(std::move(location));
    }
    return locations;
}

Json Server::highlights(const Json& params) {
    Json ranges = Json::array();
    const std::optional<Reach> reach = reach_of(params, false);
    if (!reach) return ranges;
    const editor::Analysis& analysis = reach->analyses.front();
    const std::string path = analysis.place_of(reach->start).path;
    for (const editor::Place& place : reach->family.places) {
        if (place.path == path)
            ranges.push_back(
                Json{{"range", range_json(analysis.sources()[reach->start.file], place.begin, place.end)}});
    }
    return ranges;
}

Json Server::document_symbols(const Json& params) {
    Json symbols = Json::array();
    const std::optional<Subject> subject = subject_of(params);
    if (!subject) return symbols;
    const std::vector<editor::Heading> headings = editor::outline(subject->notation, subject->file.text());
    if (client_.takes_nested_symbols) return nested_symbols(headings, subject->file, client_.knows_all_symbol_kinds);
    FlatSymbols{subject->file, workspace_.uri_of(subject->path), "", client_.knows_all_symbol_kinds}.add(headings, "",
                                                                                                         symbols);
    return symbols;
}

Json Server::workspace_symbols(const Json& params) {
    const std::string& query = text_in(params, {"query"});
    Json symbols = Json::array();
    for (const std::string& spelling : workspace_.listing().sources) {
        const std::string path = workspace_.files().identity(spelling);
        const Result<compiler::Notation> notation = compiler::notation_of(path_of(path));
        if (!notation || symbols.size() >= most_workspace_symbols) continue;
        const compiler::SourceFile file(path, workspace_.files().contents(path).text.value_or(""));
        FlatSymbols{file, workspace_.uri_of(path), query, client_.knows_all_workspace_symbol_kinds}.add(
            editor::outline(*notation, file.text()), "", symbols);
    }
    return symbols;
}

Json Server::generated_cpp(const Json& params) {
    const std::optional<Cursor> cursor = cursor_of(params, member(params, {"position"}));
    if (!cursor) throw Failure{Failure::request_failed, "this is neither a script nor a pattern"};
    const std::string module = driver::module_name_for(cursor->subject.program->inputs.roots.front());
    const Result<editor::GeneratedCode> code =
        editor::generated_code(cursor->analysis, module, {cursor->source, cursor->offset, cursor->offset});
    if (!code) throw Failure{Failure::request_failed, code.error().message};
    return {{"name", code->name}, {"text", code->text}, {"line", code->line}};
}

}  // namespace migoi::lsp
