// Keeps up with the editor's documents, folders and settings.
#include "core/paths.hpp"
#include "driver/protocol/uri.hpp"
#include "lsp/server.hpp"

namespace migoi::lsp {
namespace {

std::int64_t version_in(const Json& params) {
    const Json& version = member(params, {"textDocument", "version"});
    return version.is_number_integer() ? version.get<std::int64_t>() : 0;
}

std::string extension_for(const std::string& uri, const Json& language) {
    if (compiler::notation_of(path_of(uri))) return text_of(path_of(uri).extension());
    const std::string id = language.is_string() ? language.get<std::string>() : "";
    return id.ends_with("shot") ? ".shot" : (id == "xml" || id == "bulletml" ? ".xml" : ".migoi");
}

}  // namespace

std::optional<std::string> Server::path_in(const Json& params) {
    const std::string& uri = text_in(params, {"textDocument", "uri"});
    if (const Document* open = workspace_.files().document_with_uri(uri)) return open->path;
    const std::optional<std::string> path = protocol::path_in_uri(uri);
    return path ? std::optional(workspace_.files().identity(*path)) : std::nullopt;
}

void Server::open(const Json& params) {
    const std::string& uri = text_in(params, {"textDocument", "uri"});
    const std::string& text = text_in(params, {"textDocument", "text"});
    std::optional<std::string> path = path_in(params);
    if (!path) {
        path = workspace_.files().identity(
            fmt::format("/migoi-unsaved/{}/unsaved{}", ++unsaved_documents_,
                        extension_for(uri, member(params, {"textDocument", "languageId"}))));
    }
    if (!workspace_.listing().sources.contains(*path)) workspace_.spoil_listing();
    workspace_.files().put({uri, *path, text, version_in(params)});
}

void Server::change(const Json& params) {
    const auto& documents = workspace_.files().documents();
    const auto found = documents.find(path_in(params).value_or(""));
    if (found == documents.end()) throw Failure{Failure::invalid_params, "the document is not open"};
    Document document = found->second;
    document.version = version_in(params);
    for (const Json& change : list_in(params, {"contentChanges"})) {
        const Json& range = member(change, {"range"});
        const std::size_t start = range.is_null() ? 0 : offset_of(document.text, position_in(member(range, {"start"})));
        const std::size_t end =
            range.is_null() ? document.text.size() : offset_of(document.text, position_in(member(range, {"end"})));
        if (end < start) throw Failure{Failure::invalid_params, "a range ends before it starts"};
        document.text.replace(start, end - start, text_in(change, {"text"}));
    }
    workspace_.files().put(std::move(document));
}

void Server::close(const Json& params) {
    const std::string path = path_in(params).value_or("");
    if (!workspace_.files().documents().contains(path)) return;
    workspace_.files().close(path);
    workspace_.spoil_listing();
}

/// A new module file only counts once it is on the disk.
void Server::take_saving(const Json& params) {
    const std::optional<std::string> path = path_in(params);
    if (path && is_module_file(path_of(*path))) workspace_.spoil_programs();
}

void Server::take_file_events(const Json& params) {
    constexpr int changed = 2;
    for (const Json& event : list_in(params, {"changes"})) {
        if (const std::optional<std::string> path = protocol::path_in_uri(text_in(event, {"uri"})))
            workspace_.files().forget(workspace_.files().identity(*path));
        if (member(event, {"type"}) != changed) workspace_.spoil_programs();
    }
}

void Server::take_folders(const Json& params) {
    for (const Json& folder : list_in(params, {"event", "removed"})) {
        if (const std::optional<std::string> path = protocol::path_in_uri(text_in(folder, {"uri"})))
            workspace_.remove_folder(*path);
    }
    for (const Json& folder : list_in(params, {"event", "added"})) {
        if (const std::optional<std::string> path = protocol::path_in_uri(text_in(folder, {"uri"})))
            workspace_.add_folder(*path);
    }
}

void Server::take_settings(const Json& params) { take_roots(member(params, {"settings", "migoi"})); }

void Server::take_roots(const Json& options) {
    const Json& given = member(options, {"importRoots"});
    if (!given.is_array()) return;
    std::vector<std::string> roots;
    for (const Json& root : given) {
        if (root.is_string()) roots.push_back(root.get<std::string>());
    }
    workspace_.set_roots(std::move(roots));
}

std::optional<Server::Subject> Server::subject_of(const Json& params) {
    const std::string path = path_in(params).value_or("");
    const Result<compiler::Notation> notation = compiler::notation_of(path_of(path));
    const std::vector<const Program*> programs =
        notation ? workspace_.programs_with(path) : std::vector<const Program*>{};
    if (programs.empty()) return std::nullopt;
    return Subject{path, *notation, {path, workspace_.files().contents(path).text.value_or("")}, programs.front()};
}

std::optional<Server::Cursor> Server::cursor_of(const Json& params, const Json& position) {
    const Position place = position_in(position);
    std::optional<Subject> subject = subject_of(params);
    if (!subject) return std::nullopt;
    editor::Analysis analysis = workspace_.analyse(*subject->program);
    const std::optional<std::uint32_t> source = analysis.source_at(subject->path);
    if (!source) return std::nullopt;
    const std::uint32_t offset = offset_of(analysis.sources()[*source].text(), place);
    return Cursor{std::move(*subject), std::move(analysis), *source, offset};
}

}  // namespace migoi::lsp
