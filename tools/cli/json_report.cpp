#include "cli/json_report.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace migoi::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr int format_version = 1;

Json with_place(Json object, compiler::Span span, const compiler::Sources& sources) {
    const compiler::SourceFile& file = sources[span.file];
    const compiler::Position begin = file.position(span.begin);
    const compiler::Position end = file.position(std::max(span.begin, span.end));
    object.update({{"file", file.path()},
                   {"line", begin.line},
                   {"column", begin.column},
                   {"end_line", end.line},
                   {"end_column", end.column}});
    return object;
}

}  // namespace

struct JsonReport::Entries {
    Json diagnostics = Json::array();
    int errors = 0;
    int warnings = 0;

    Json begin(bool is_error, std::string_view code, const std::string& message) {
        ++(is_error ? errors : warnings);
        return {{"severity", is_error ? "error" : "warning"}, {"code", code}, {"message", message}};
    }
};

JsonReport::JsonReport() : entries_(std::make_unique<Entries>()) {}
JsonReport::~JsonReport() = default;

void JsonReport::add(const compiler::Diagnostic& diagnostic, const compiler::Sources& sources) {
    const std::string_view code = compiler::code_names()[static_cast<std::size_t>(diagnostic.code)];
    Json entry = with_place(entries_->begin(diagnostic.is_error, code, diagnostic.message), diagnostic.span, sources);
    if (!diagnostic.advice.empty()) entry["help"] = diagnostic.advice;
    if (diagnostic.edit)
        entry["fix"] = with_place({{"replacement", diagnostic.edit->replacement}}, diagnostic.edit->span, sources);
    entry["notes"] = Json::array();
    for (const compiler::Diagnostic::Note& note : diagnostic.notes)
        entry["notes"].push_back(with_place({{"message", note.message}}, note.span, sources));
    entries_->diagnostics.push_back(std::move(entry));
}

void JsonReport::add(std::string_view code, const std::string& message, const std::vector<ScriptLine>& lines) {
    Json entry = entries_->begin(true, code, message);
    if (!lines.empty()) entry.update({{"file", lines.front().file}, {"line", lines.front().line}});
    entry["notes"] = Json::array();
    for (const ScriptLine& line : lines)
        entry["notes"].push_back({{"message", line.note}, {"file", line.file}, {"line", line.line}});
    entries_->diagnostics.push_back(std::move(entry));
}

void JsonReport::add_warning(std::string_view code, const std::string& message) {
    Json entry = entries_->begin(false, code, message);
    entry["notes"] = Json::array();
    entries_->diagnostics.push_back(std::move(entry));
}

std::string JsonReport::text() const {
    const Json report{{"version", format_version},
                      {"errors", entries_->errors},
                      {"warnings", entries_->warnings},
                      {"diagnostics", entries_->diagnostics}};
    return report.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace migoi::cli
