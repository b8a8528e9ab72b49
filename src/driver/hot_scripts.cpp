#include "driver/hot_scripts.hpp"

#include <utility>

#include "driver/module_source.hpp"
#include "runtime/swap.hpp"

namespace migoi::driver {

HotScripts::HotScripts(const fs::path& path, std::vector<fs::path> roots, Config config, bool builds_native)
    : watcher_(path, std::move(roots)), config_(config) {
    if (builds_native) {
        Result<BuildSettings> settings = default_build_settings(config);
        if (settings) rebuilder_.emplace(module_name_for(path), std::move(*settings));
        if (!settings) untold_ = settings.error();
    }
    // Compiling finds the imports to watch.
    const Result<compiler::Compilation> compilation = compile();
    const Result<ProgramPointer> program = compilation ? load_interpreted(*compilation, config_) : compilation.error();
    if (!program) {
        untold_ = program.error();
        return;
    }
    interpreted_ = *program;
    first_version_ = {.program = compilation->program, .description = compilation->description};
}

Result<compiler::Compilation> HotScripts::compile() {
    const Result<compiler::Inputs> inputs = watcher_.inputs();
    if (!inputs) return inputs.error();
    compiler::Compilation compilation = compiler::compile(*inputs);
    if (compilation.program) return compilation;
    std::string errors = "the scripts have errors";
    for (const compiler::Diagnostic& diagnostic : compilation.diagnostics.all()) {
        const std::string text = compiler::to_text(diagnostic, compilation.sources);
        errors += "\n" + text.substr(0, text.size() - 1);
    }
    return Error{errors};
}

ProgramPointer HotScripts::combined(const ProgramPointer& interpreted) const {
    const ProgramPointer base =
        first_module_ != nullptr ? runtime::with_native_code(*interpreted, *first_module_) : interpreted;
    return rebuilder_ ? rebuilder_->combined(base) : base;
}

Result<MigrationReport> HotScripts::reload(const Runner& runner) {
    const Result<compiler::Compilation> compilation = compile();
    const Result<ProgramPointer> program = compilation ? load_interpreted(*compilation, config_) : compilation.error();
    Result<MigrationReport> report = program ? runner.reload(combined(*program)) : program.error();
    if (!report) return report;
    interpreted_ = *program;
    if (rebuilder_) rebuilder_->request(*compilation);
    return report;
}

WatchResult HotScripts::update(const Runner& runner) {
    if (first_version_) {
        first_module_ = runner.program;
        const runtime::Backend& backend = runner.program->backend();
        const bool is_all_native = backend.bytes_per_level == 0;
        if (rebuilder_ && !is_all_native) rebuilder_->request(*first_version_);
        first_version_.reset();
    }
    if (untold_) return {.error = std::exchange(untold_, std::nullopt)};
    if (watcher_.has_settled_change()) {
        Result<MigrationReport> report = reload(runner);
        return report ? WatchResult{.reloaded = std::move(*report)} : WatchResult{.error = report.error()};
    }
    const std::optional<Result<Done>> built = rebuilder_ ? rebuilder_->poll() : std::nullopt;
    if (!built) return {};
    if (!*built) return {.error = built->error()};
    first_module_.reset();
    const Status swapped = runner.swap(combined(interpreted_));
    return swapped ? WatchResult{.swapped_to_native = true} : WatchResult{.error = swapped.error()};
}

}  // namespace migoi::driver
