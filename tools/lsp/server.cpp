// The life of the server, and who handles what.
#include "lsp/server.hpp"

#include "driver/protocol/uri.hpp"
#include "lsp/serve.hpp"

namespace migoi::lsp {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds shortest_pause{10};
constexpr milliseconds longest_pause{300};
constexpr milliseconds poll_interval{1000};
/// Looking at the disk takes at most one part in so many of the time.
constexpr int poll_thrift = 50;

Json triggered_by(std::initializer_list<const char*> signs) {
    Json options;
    for (const char* sign : signs) options["triggerCharacters"].push_back(sign);
    return options;
}

}  // namespace

bool serve(std::istream& in, std::ostream& out) {
    Connection connection(in, out);
    return Server(connection).run();
}

bool Server::run() {
    while (true) {
        const bool owes_diagnostics = phase_ == Phase::serving && published_generation_ != workspace_.generation();
        const std::optional<Message> message = connection_.receive(owes_diagnostics ? pause_ : poll_interval);
        if (message && message->method == "exit") return phase_ == Phase::shut_down;
        try {
            if (message) handle(*message);
            if (!message && phase_ == Phase::serving) work_while_idle();
        } catch (const std::exception& error) {
            published_generation_ = workspace_.generation();
            const Failure failure{Failure::internal_error, std::string("internal error: ") + error.what()};
            if (message && message->id) connection_.refuse(*message->id, failure);
            tell("window/logMessage", Severity::error, failure.message);
        }
    }
}

void Server::work_while_idle() {
    const Clock::time_point start = Clock::now();
    const bool polls = !client_.watches_files && start >= next_poll_;
    if (polls) workspace_.spoil_listing();
    workspace_.refresh();
    if (polls) next_poll_ = start + poll_interval + (Clock::now() - start) * poll_thrift;
    if (published_generation_ == workspace_.generation()) return;
    publish_diagnostics();
    pause_ = std::clamp(std::chrono::duration_cast<milliseconds>(Clock::now() - start), shortest_pause, longest_pause);
}

void Server::handle(const Message& message) {
    try {
        if (message.failure) throw Failure(*message.failure);
        if (message.id) connection_.answer(*message.id, answer(message));
        if (!message.id && phase_ == Phase::serving) take_note(message);
    } catch (const Failure& failure) {
        if (message.id) connection_.refuse(*message.id, failure);
        if (!message.id) tell("window/logMessage", Severity::error, message.method + ": " + failure.message);
    }
}

void Server::tell(const char* method, Severity severity, const std::string& text) {
    connection_.notify(method, {{"type", static_cast<int>(severity)}, {"message", text}});
}

Json Server::answer(const Message& request) {
    static constexpr std::pair<std::string_view, Json (Server::*)(const Json&)> handlers[] = {
        {"shutdown", &Server::shut_down},
        {"textDocument/completion", &Server::completion},
        {"textDocument/signatureHelp", &Server::signature_help},
        {"textDocument/formatting", &Server::formatting},
        {"textDocument/codeAction", &Server::code_actions},
        {"textDocument/hover", &Server::hover},
        {"textDocument/definition", &Server::definition},
        {"textDocument/references", &Server::references},
        {"textDocument/documentHighlight", &Server::highlights},
        {"textDocument/documentSymbol", &Server::document_symbols},
        {"textDocument/prepareRename", &Server::prepare_rename},
        {"textDocument/rename", &Server::rename},
        {"workspace/symbol", &Server::workspace_symbols},
        {"migoi/generatedCpp", &Server::generated_cpp},
    };
    if (phase_ == Phase::shut_down) throw Failure{Failure::invalid_request, "the server has been shut down"};
    if (request.method == "initialize") return initialise(request.params);
    if (phase_ == Phase::starting) throw Failure{Failure::not_initialised, "`initialize` comes first"};
    for (const auto& [method, handler] : handlers) {
        if (method != request.method) continue;
        workspace_.refresh();
        return (this->*handler)(request.params);
    }
    throw Failure{Failure::method_not_found, "the server has no method `" + request.method + "`"};
}

void Server::take_note(const Message& notification) {
    static constexpr std::pair<std::string_view, void (Server::*)(const Json&)> handlers[] = {
        {"initialized", &Server::watch_files},
        {"textDocument/didOpen", &Server::open},
        {"textDocument/didChange", &Server::change},
        {"textDocument/didSave", &Server::take_saving},
        {"textDocument/didClose", &Server::close},
        {"workspace/didChangeWatchedFiles", &Server::take_file_events},
        {"workspace/didChangeWorkspaceFolders", &Server::take_folders},
        {"workspace/didChangeConfiguration", &Server::take_settings},
    };
    for (const auto& [method, handler] : handlers) {
        if (method == notification.method) (this->*handler)(notification.params);
    }
}

Json Server::initialise(const Json& params) {
    if (phase_ != Phase::starting) throw Failure{Failure::invalid_request, "the server has been initialised already"};
    if (!params.is_object()) throw Failure{Failure::invalid_params, "`params` must be an object"};
    client_ = Client(member(params, {"capabilities"}));
    const Json& folders = member(params, {"workspaceFolders"});
    std::vector<std::string> uris;
    if (folders.is_array()) {
        for (const Json& folder : folders) uris.push_back(text_in(folder, {"uri"}));
    }
    if (uris.empty() && member(params, {"rootUri"}).is_string()) uris.push_back(text_in(params, {"rootUri"}));
    for (const std::string& uri : uris) {
        if (const std::optional<std::string> path = protocol::path_in_uri(uri)) workspace_.add_folder(*path);
    }
    take_roots(member(params, {"initializationOptions"}));
    phase_ = Phase::serving;
    pause_ = shortest_pause;
    Json result;
    result["capabilities"] = capabilities();
    result["serverInfo"]["name"] = "migoi";
    return result;
}

Json Server::capabilities() const {
    constexpr int incremental = 2;
    Json all;
    all["positionEncoding"] = "utf-16";
    all["textDocumentSync"] = {{"openClose", true}, {"change", incremental}, {"save", true}};
    all["completionProvider"] = triggered_by({".", "<", "\"", "/", "$"});
    all["signatureHelpProvider"] = triggered_by({"(", ","});
    for (const char* plain : {"hoverProvider", "definitionProvider", "referencesProvider", "documentHighlightProvider",
                              "documentSymbolProvider", "workspaceSymbolProvider", "documentFormattingProvider"})
        all[plain] = true;
    all["renameProvider"] = client_.prepares_renames ? Json{{"prepareProvider", true}} : Json(true);
    if (client_.takes_code_actions) all["codeActionProvider"]["codeActionKinds"].push_back("quickfix");
    all["workspace"]["workspaceFolders"] = {{"supported", true}, {"changeNotifications", true}};
    return all;
}

void Server::watch_files(const Json& /*params*/) {
    if (!client_.watches_files) return;
    Json registration{{"id", "sources"}, {"method", "workspace/didChangeWatchedFiles"}};
    for (const char* pattern : {"**/*.{migoi,shot,xml,tmx,tmj,MIGOI,SHOT,XML,TMX,TMJ}", "**/migoi.module"})
        registration["registerOptions"]["watchers"].push_back(Json{{"globPattern", pattern}});
    Json params;
    params["registrations"].push_back(std::move(registration));
    connection_.request("client/registerCapability", std::move(params));
}

Json Server::shut_down(const Json& /*params*/) {
    phase_ = Phase::shut_down;
    return nullptr;
}

}  // namespace migoi::lsp
