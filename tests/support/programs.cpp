#include "support/programs.hpp"

#include "driver/sources.hpp"

namespace migoi::testing {

std::string diagnostics_text(const compiler::Diagnostics& diagnostics, const compiler::Sources& sources) {
    std::string text;
    for (const compiler::Diagnostic& diagnostic : diagnostics.all()) text += compiler::to_text(diagnostic, sources);
    return text;
}

compiler::Compilation compile_file(const fs::path& path, const std::vector<fs::path>& roots) {
    return compiler::compile(must(driver::find_sources(path, roots)));
}

compiler::Inputs inputs_of(const std::string& text) {
    return {.files = {"test.migoi"}, .read = [text](const fs::path&) { return Result<std::string>(text); }};
}

compiler::Compilation compile_text(const std::string& text) {
    compiler::Compilation compilation = compiler::compile(inputs_of(text));
    if (!compilation.program) throw std::runtime_error(diagnostics_text(compilation.diagnostics, compilation.sources));
    return compilation;
}

driver::ProgramPointer interpreted(const std::string& text) {
    return must(driver::load_interpreted(compile_text(text), driver::Config::release));
}

std::vector<std::string> lines_of(std::string_view text) {
    std::vector<std::string> lines;
    while (!text.empty()) {
        lines.emplace_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
    }
    return lines;
}

}  // namespace migoi::testing
