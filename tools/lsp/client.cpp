#include "lsp/client.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace migoi::lsp {
namespace {

/// The protocol's `CompletionItemKind` and `SymbolKind`, each as it is now and within the first 18.
struct KindNumbers {
    int completion, old_completion, symbol, old_symbol;
};

KindNumbers numbers_of(compiler::editor::Item::Kind kind) {
    using enum compiler::editor::Item::Kind;
    switch (kind) {
        case keyword: return {14, 14, 13, 13};
        case type:
        case model: return {7, 7, 5, 5};
        case structure: return {22, 7, 23, 5};
        case event: return {23, 7, 24, 5};
        case enumeration: return {13, 13, 10, 10};
        case enum_member:
        case state: return {20, 12, 22, 14};
        case constant: return {21, 12, 14, 14};
        case variable: return {6, 6, 13, 13};
        case field: return {5, 5, 8, 8};
        case method: return {2, 2, 6, 6};
        case track: return {9, 9, 3, 3};
        case file: return {17, 17, 1, 1};
        case folder: return {19, 17, 1, 1};
        case function:
        case task: break;
    }
    return {3, 3, 12, 12};
}

[[noreturn]] void fail_parameter(std::initializer_list<const char*> path, std::string_view wanted) {
    std::string name;
    for (const char* key : path) name.append(name.empty() ? "" : ".").append(key);
    throw Failure{Failure::invalid_params, fmt::format("`{}` must be {}", name, wanted)};
}

std::uint32_t count_in(const Json& position, const char* key) {
    const Json& count = member(position, {key});
    if (!count.is_number_unsigned()) fail_parameter({key}, "an integer of at least 0 in a position");
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(count.get<std::uint64_t>(), INT32_MAX));
}

Json position_json(Position position) { return {{"line", position.line}, {"character", position.character}}; }

bool lists_markdown(const Json& formats) {
    return formats.is_array() && std::find(formats.begin(), formats.end(), "markdown") != formats.end();
}

}  // namespace

const std::string& text_in(const Json& params, std::initializer_list<const char*> path) {
    const Json& text = member(params, path);
    if (!text.is_string()) fail_parameter(path, "a string");
    return text.get_ref<const std::string&>();
}

const Json& list_in(const Json& params, std::initializer_list<const char*> path) {
    const Json& list = member(params, path);
    if (!list.is_array()) fail_parameter(path, "an array");
    return list;
}

Position position_in(const Json& position) { return {count_in(position, "line"), count_in(position, "character")}; }

Json range_json(const compiler::SourceFile& source, std::uint32_t begin, std::uint32_t end) {
    return {{"start", position_json(position_of(source, begin))}, {"end", position_json(position_of(source, end))}};
}

Json edit_json(const compiler::SourceFile& source, const TextChange& change) {
    return {{"range", range_json(source, change.begin, change.end)}, {"newText", change.text}};
}

Client::Client(const Json& capabilities) {
    const Json& workspace = member(capabilities, {"workspace"});
    const Json& document = member(capabilities, {"textDocument"});
    const Json& signature = member(document, {"signatureHelp", "signatureInformation"});
    watches_files = member(workspace, {"didChangeWatchedFiles", "dynamicRegistration"}) == true;
    takes_versioned_edits = member(workspace, {"workspaceEdit", "documentChanges"}) == true;
    takes_notes = member(document, {"publishDiagnostics", "relatedInformation"}) == true;
    takes_code_actions = member(document, {"codeAction", "codeActionLiteralSupport"}).is_object();
    takes_nested_symbols = member(document, {"documentSymbol", "hierarchicalDocumentSymbolSupport"}) == true;
    takes_label_offsets = member(signature, {"parameterInformation", "labelOffsetSupport"}) == true;
    prepares_renames = member(document, {"rename", "prepareSupport"}) == true;
    has_markdown_hovers = lists_markdown(member(document, {"hover", "contentFormat"}));
    has_markdown_completions =
        lists_markdown(member(document, {"completion", "completionItem", "documentationFormat"}));
    has_markdown_signatures = lists_markdown(member(signature, {"documentationFormat"}));
    knows_all_completion_kinds = member(document, {"completion", "completionItemKind", "valueSet"}).is_array();
    knows_all_symbol_kinds = member(document, {"documentSymbol", "symbolKind", "valueSet"}).is_array();
    knows_all_workspace_symbol_kinds = member(workspace, {"symbol", "symbolKind", "valueSet"}).is_array();
}

int Client::completion_kind(compiler::editor::Item::Kind kind) const {
    return knows_all_completion_kinds ? numbers_of(kind).completion : numbers_of(kind).old_completion;
}

int symbol_kind(compiler::editor::Item::Kind kind, bool knows_all) {
    return knows_all ? numbers_of(kind).symbol : numbers_of(kind).old_symbol;
}

Json markup_json(const std::string& text, bool is_markdown) {
    return {{"kind", is_markdown ? "markdown" : "plaintext"}, {"value", text}};
}

}  // namespace migoi::lsp
