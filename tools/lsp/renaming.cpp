// A rename is made only once every program that it touches has been compiled with it and means the same.
#include "compiler/editor/words.hpp"
#include "core/paths.hpp"
#include "driver/files.hpp"
#include "lsp/server.hpp"

namespace migoi::lsp {
namespace {

using compiler::ast::Decl;

void require(const Status& status, const editor::Family& family) {
    if (!status)
        throw Failure{Failure::request_failed,
                      fmt::format("Cannot rename `{}`: {}", family.name, status.error().message)};
}

/// How many characters a comment in another encoding has is known only to the editor, which would then cut elsewhere.
Status check_column(const compiler::SourceFile& source, std::uint32_t offset) {
    const std::uint32_t start = editor::line_start(source.text(), offset);
    if (compiler::is_valid_utf8(std::string_view(source.text()).substr(start, offset - start))) return {};
    return Error{fmt::format("line {} of `{}` is not UTF-8; open that file first", source.position(offset).line,
                             text_of(path_of(source.path()).filename()))};
}

}  // namespace

Json Server::workspace_edit(const std::map<std::string, Json>& edits) {
    Json result;
    if (!client_.takes_versioned_edits) {
        result["changes"] = Json::object();
        for (const auto& [path, list] : edits) result["changes"][workspace_.uri_of(path)] = list;
        return result;
    }
    const auto& documents = workspace_.files().documents();
    result["documentChanges"] = Json::array();
    for (const auto& [path, list] : edits) {
        const auto open = documents.find(path);
        Json& change = result["documentChanges"].emplace_back();
        change["textDocument"]["uri"] = workspace_.uri_of(path);
        change["textDocument"]["version"] = open != documents.end() ? Json(open->second.version) : Json();
        change["edits"] = list;
    }
    return result;
}

Server::Reach Server::renamable(const Json& params) {
    std::optional<Reach> reach = reach_of(params, true);
    if (!reach) throw Failure{Failure::request_failed, "There is nothing to rename here"};
    for (const editor::Analysis& analysis : reach->analyses)
        require(editor::check_renamable(analysis, reach->family), reach->family);
    return std::move(*reach);
}

Json Server::prepare_rename(const Json& params) {
    const Reach reach = renamable(params);
    return {
        {"range", range_json(reach.analyses.front().sources()[reach.start.file], reach.start.begin, reach.start.end)},
        {"placeholder", reach.family.name}};
}

Json Server::rename(const Json& params) {
    const std::string& name = text_in(params, {"newName"});
    // A file that has only just appeared may hold a use.
    workspace_.spoil_listing();
    workspace_.refresh();
    const Reach reach = renamable(params);
    const editor::Family& family = reach.family;
    require(editor::check_new_name(family, name), family);
    std::map<std::string, Json> edits;
    std::map<std::string, std::string> texts;
    for (const editor::Place& place : family.places) {
        const compiler::SourceFile& source = reach.source_at(place.path);
        require(check_column(source, place.begin), family);
        edits[place.path].push_back(edit_json(source, {place.begin, place.end, name}));
        if (!texts.contains(place.path)) texts[place.path] = editor::renamed(source.text(), place.path, family, name);
    }
    for (std::size_t i = 0; i < reach.programs.size(); ++i) {
        const auto compare = [&](const editor::Analysis& after) {
            return editor::check_same_meaning(reach.analyses[i], after, family, name);
        };
        require(workspace_.try_out(*reach.programs[i], texts, compare), family);
    }
    remember_old_names(reach, name);
    warn_of_maps(reach);
    return workspace_edit(edits);
}

void Server::remember_old_names(const Reach& reach, const std::string& name) {
    for (const editor::Place& place : reach.family.declarations) {
        const auto earlier = old_names_.find({place.path, reach.family.name});
        const std::string oldest = earlier != old_names_.end() ? earlier->second : reach.family.name;
        old_names_[{place.path, name}] = oldest;
    }
}

/// Tiled's maps name models and their `export` variables.
void Server::warn_of_maps(const Reach& reach) {
    const editor::Analysis& analysis = reach.analyses.front();
    const compiler::Occurrence* start = analysis.occurrence_at(reach.start.file, reach.start.begin);
    if (start->decl == nullptr || (start->decl->kind != Decl::Kind::model && !start->decl->has(Decl::is_export)))
        return;
    const fs::path game = reach.programs.front()->inputs.roots.front().parent_path();
    for (const std::string& map : workspace_.listing().maps) {
        if (!is_below(game, path_of(map))) continue;
        const std::string text = compiler::decode_text(driver::read_file(path_of(map)).value_or(""));
        if (text.find('"' + reach.family.name + '"') == std::string::npos) continue;
        tell("window/showMessage", Severity::warning,
             fmt::format("`{}` still says `{}`; change that in Tiled", text_of(path_of(map).filename()),
                         reach.family.name));
    }
}

Json Server::keep_saved_values(const Cursor& cursor) {
    const compiler::Occurrence* name = cursor.analysis.occurrence_at(cursor.source, cursor.offset);
    const std::optional<std::uint32_t> place =
        name != nullptr ? editor::place_for_old_name(cursor.analysis, *name) : std::nullopt;
    if (!place) return nullptr;
    const auto old = old_names_.find({cursor.subject.path, name->decl->name.text});
    if (old == old_names_.end() || old->second == name->decl->name.text) return nullptr;
    const std::string attribute = fmt::format("@was(\"{}\")", old->second);
    std::map<std::string, Json> edits;
    edits[cursor.subject.path].push_back(
        edit_json(cursor.analysis.sources()[cursor.source], {*place, *place, attribute + " "}));
    return {{"title", fmt::format("add `{}`, so that older saves still fit", attribute)},
            {"kind", "quickfix"},
            {"edit", workspace_edit(edits)}};
}

}  // namespace migoi::lsp
