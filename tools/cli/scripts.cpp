#include "cli/scripts.hpp"

#include <ostream>

#include "compiler/common/notation.hpp"
#include "core/encoding.hpp"
#include "core/paths.hpp"

namespace migoi::cli {

void declare_roots(Options& options, std::vector<fs::path>& roots) {
    options.list("--root", folder_name, roots, "Another folder to look for imports in");
}

void declare_config(Options& options, driver::Config& config) {
    options.value("--config", config_name, config, "debug, release (the default) or final");
}

void declare_format(Options& options, bool& is_json) {
    const auto parse = [](std::string_view text) { return second_of(text, "text", "json"); };
    options.value("--format", Syntax<bool>{"NAME", "text or json", parse}, is_json,
                  "text (the default), or json on standard output");
}

void ScriptOptions::declare(Options& options) {
    options.operand("PATH", path, path_help);
    declare_roots(options, roots);
    declare_config(options, config);
}

std::optional<compiler::Compilation> Checker::compile(const fs::path& path, const std::vector<fs::path>& roots) {
    return compile(driver::find_sources(path, roots));
}

std::optional<compiler::Compilation> Checker::compile(const Result<compiler::Inputs>& inputs) {
    if (!inputs) {
        if (json_ != nullptr) json_->add(inputs.error());
        if (json_ == nullptr) report(inputs.error(), console_);
        return std::nullopt;
    }
    compiler::Compilation compilation = compiler::compile(*inputs);
    for (const compiler::Diagnostic& diagnostic : compilation.diagnostics.all()) {
        const auto [text, is_new] = shown_.insert(compiler::to_text(diagnostic, compilation.sources));
        if (is_new && json_ != nullptr) json_->add(diagnostic, compilation.sources);
        if (is_new && json_ == nullptr) console_.errors << *text;
    }
    if (!compilation.program) return std::nullopt;
    return compilation;
}

std::string extension_of(const fs::path& path) { return compiler::lower_case(text_of(path.extension())); }

Result<Done> check_output(const fs::path& output) {
    if (compiler::notation_of(output)) return driver::file_error("write", output, "that is the name of a source");
    return Done{};
}

Result<Done> rewrite_script(const fs::path& file, std::string_view old_bytes, std::string_view text) {
    const std::optional<std::string> bytes = core::encode_like(old_bytes, text);
    if (!bytes) return driver::file_error("rewrite", file, "its UTF-16 is damaged");
    return driver::write_users_file(file, *bytes);
}

}  // namespace migoi::cli
