// Errors and warnings, and their fixes.
#include "lsp/server.hpp"

namespace migoi::lsp {
namespace {

bool wants_quick_fixes(const Json& params) {
    const Json& only = member(params, {"context", "only"});
    const Json every_kind = "";
    const auto covers_fixes = [&](const Json& kind) { return kind == "quickfix" || kind == every_kind; };
    return !only.is_array() || std::any_of(only.begin(), only.end(), covers_fixes);
}

}  // namespace

Json Server::diagnostic_json(const editor::Analysis& analysis, const compiler::Diagnostic& diagnostic) {
    const compiler::Span span = diagnostic.span;
    Json json{{"range", range_json(analysis.sources()[span.file], span.begin, span.end)},
              {"severity", static_cast<int>(diagnostic.is_error ? Severity::error : Severity::warning)},
              {"code", std::string(compiler::code_names()[static_cast<std::size_t>(diagnostic.code)])},
              {"source", "migoi"},
              {"message", diagnostic.message + (diagnostic.advice.empty() ? "" : "\nhelp: " + diagnostic.advice)}};
    for (const compiler::Diagnostic::Note& note : diagnostic.notes) {
        Json location = client_.takes_notes ? location_json(analysis, note.span) : Json();
        if (!location.is_null())
            json["relatedInformation"].push_back({{"location", std::move(location)}, {"message", note.message}});
    }
    return json;
}

/// For every file of each open document's program, since an edit can break a file that is not open.
void Server::publish_diagnostics() {
    std::vector<const Program*> programs;
    std::map<std::string, Json> reports;
    const auto report_for = [&](const std::string& uri) -> Json& {
        return reports.try_emplace(uri, Json{{"uri", uri}, {"diagnostics", Json::array()}}).first->second;
    };
    for (const auto& [path, document] : workspace_.files().documents()) {
        const std::vector<const Program*> own = workspace_.programs_with(path);
        if (own.empty()) continue;
        report_for(document.uri)["version"] = document.version;
        if (std::ranges::count(programs, own.front()) == 0) programs.push_back(own.front());
    }
    for (const Program* program : programs) {
        const editor::Analysis analysis = workspace_.analyse(*program);
        std::set<std::string> seen_before;
        for (const auto& [uri, report] : reports) {
            if (!report["diagnostics"].empty()) seen_before.insert(uri);
        }
        for (const compiler::Diagnostic& diagnostic : analysis.stages().result.diagnostics.all()) {
            if (analysis.is_built_in(diagnostic.span.file)) continue;
            const std::string uri = workspace_.uri_of(analysis.place_of(diagnostic.span).path);
            Json& list = report_for(uri)["diagnostics"];
            Json json = diagnostic_json(analysis, diagnostic);
            if (!seen_before.contains(uri) || std::find(list.begin(), list.end(), json) == list.end())
                list.push_back(std::move(json));
        }
    }
    constexpr const char* method = "textDocument/publishDiagnostics";
    for (const auto& [uri, report] : published_) {
        if (!reports.contains(uri) && !report["diagnostics"].empty())
            connection_.notify(method, {{"uri", uri}, {"diagnostics", Json::array()}});
    }
    for (const auto& [uri, report] : reports) {
        if (published_[uri] != report) connection_.notify(method, report);
    }
    published_ = std::move(reports);
    published_generation_ = workspace_.generation();
    workspace_.keep_only(programs);
}

Json Server::code_actions(const Json& params) {
    Json actions = Json::array();
    const std::optional<Cursor> cursor = cursor_of(params, member(params, {"range", "start"}));
    if (!cursor || !client_.takes_code_actions || !wants_quick_fixes(params)) return actions;
    const editor::Analysis& analysis = cursor->analysis;
    const compiler::SourceFile& source = analysis.sources()[cursor->source];
    const std::uint32_t first_line = source.original_line(cursor->offset);
    const std::uint32_t last_line = position_in(member(params, {"range", "end"})).line + 1;
    for (const compiler::Diagnostic& diagnostic : analysis.stages().result.diagnostics.all()) {
        const compiler::Span span = diagnostic.span;
        if (!diagnostic.edit || span.file != cursor->source || source.original_line(span.end) < first_line ||
            source.original_line(span.begin) > last_line)
            continue;
        const compiler::Edit& edit = *diagnostic.edit;
        std::map<std::string, Json> edits;
        edits[analysis.place_of(edit.span).path].push_back(
            edit_json(analysis.sources()[edit.span.file], {edit.span.begin, edit.span.end, edit.replacement}));
        Json action{{"title", diagnostic.advice}, {"kind", "quickfix"}, {"edit", workspace_edit(edits)}};
        action["diagnostics"].push_back(diagnostic_json(analysis, diagnostic));
        actions.push_back(std::move(action));
    }
    if (Json action = keep_saved_values(*cursor); !action.is_null()) actions.push_back(std::move(action));
    return actions;
}

}  // namespace migoi::lsp
