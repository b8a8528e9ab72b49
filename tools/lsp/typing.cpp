// Writing code: completion, signatures and layout.
#include "compiler/format/format.hpp"
#include "core/paths.hpp"
#include "lsp/server.hpp"

namespace migoi::lsp {
namespace {

/// Offsets, where the editor takes them, tell `float x` from another `float x` in the same signature.
Json parameters_json(const editor::Item& item, bool takes_offsets) {
    Json parameters = Json::array();
    std::size_t end = item.declaration.size();
    for (std::size_t i = item.parameters.size(); i-- > 0;) {
        const std::string& text = item.parameters[i];
        const std::size_t begin = std::string_view(item.declaration).substr(0, end).rfind(text);
        const std::uint32_t first = utf16_length(std::string_view(item.declaration).substr(0, begin));
        Json parameter;
        parameter["label"] = takes_offsets ? Json::array({first, first + utf16_length(text)}) : Json(text);
        parameters.insert(parameters.begin(), std::move(parameter));
        end = begin;
    }
    return parameters;
}

std::string with_crlf(std::string_view text) {
    std::string converted;
    for (const char c : text) converted.append(c == '\n' ? "\r" : "") += c;
    return converted;
}

}  // namespace

editor::Typing Server::typing_in(const Subject& subject, const Json& params) {
    constexpr int by_character = 2;
    return {subject.notation,
            path_of(subject.path),
            subject.file.text(),
            offset_of(subject.file.text(), position_in(member(params, {"position"}))),
            [this, &subject](const std::string& text) {
                return text == subject.file.text() ? workspace_.analyse(*subject.program)
                                                   : workspace_.analyse(*subject.program, subject.path, text);
            },
            member(params, {"context", "triggerKind"}) == by_character};
}

Json Server::completion(const Json& params) {
    Json items = Json::array();
    const std::optional<Subject> subject = subject_of(params);
    if (!subject) return items;
    const editor::Typing typing = typing_in(*subject, params);
    const editor::Completion found = editor::complete(typing);
    const Json range = range_json(subject->file, found.begin, typing.offset);
    for (const editor::Item& item : found.items) {
        Json& json = items.emplace_back();
        json["label"] = item.name;
        json["kind"] = client_.completion_kind(item.kind);
        json["sortText"] = fmt::format("{:02}{}", item.rank, item.name);
        json["textEdit"]["range"] = range;
        json["textEdit"]["newText"] = item.name;
        if (!item.declaration.empty()) json["detail"] = item.declaration;
        if (!item.documentation.empty())
            json["documentation"] = markup_json(item.documentation, client_.has_markdown_completions);
    }
    return items;
}

Json Server::signature_help(const Json& params) {
    const std::optional<Subject> subject = subject_of(params);
    const editor::Signatures found = subject ? editor::signatures(typing_in(*subject, params)) : editor::Signatures{};
    if (found.overloads.empty()) return nullptr;
    Json help{{"activeSignature", found.likeliest}, {"activeParameter", found.argument}};
    for (const editor::Item& item : found.overloads) {
        Json& json = help["signatures"].emplace_back();
        json["label"] = item.declaration;
        json["parameters"] = parameters_json(item, client_.takes_label_offsets);
        if (!item.documentation.empty())
            json["documentation"] = markup_json(item.documentation, client_.has_markdown_signatures);
    }
    return help;
}

/// A file with syntax errors stays as it is, without a complaint, since editors format on every save.
Json Server::formatting(const Json& params) {
    const std::optional<Subject> subject = subject_of(params);
    if (!subject || subject->notation == compiler::Notation::bulletml) return nullptr;
    compiler::Diagnostics ignored;
    const auto format = subject->notation == compiler::Notation::shot ? compiler::format_shot : compiler::format_script;
    const std::optional<std::string> formatted = format({subject->file}, 0, ignored);
    if (!formatted) return nullptr;
    const auto& documents = workspace_.files().documents();
    const auto open = documents.find(subject->path);
    const bool has_crlf = open != documents.end() && open->second.text.find("\r\n") != std::string::npos;
    Json edits = Json::array();
    for (TextChange& change : layout_changes(subject->file.text(), *formatted)) {
        if (has_crlf) change.text = with_crlf(change.text);
        edits.push_back(edit_json(subject->file, change));
    }
    return edits;
}

}  // namespace migoi::lsp
