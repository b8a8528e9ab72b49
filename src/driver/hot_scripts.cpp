#include "driver/hot_scripts.hpp"

#include <utility>

#include "driver/large_stack.hpp"
#include "driver/module_source.hpp"
#include "runtime/hand_written.hpp"
#include "runtime/swap.hpp"

namespace migoi::driver {

HotScripts::HotScripts(const fs::path& path, std::vector<fs::path> roots, Config config, bool builds_native,
                       Tuning tuning)
    : sources_(path, std::move(roots)), config_(config), first_compilation_(compile()) {
    if (builds_native) {
        Result<BuildSettings> settings = default_build_settings(config);
        if (settings) {
            settings->tuning = tuning;
            rebuilder_.emplace(module_name_for(path), std::move(*settings));
        } else {
            untold_ = settings.error();
        }
    }
    const Result<ProgramPointer> program = load(first_compilation_);
    if (program) interpreted_ = *program;
    if (!program) untold_ = program.error();
}

/// Also finds the imports to watch.
Result<const compiler::Compilation*> HotScripts::compile() {
    const Result<compiler::Inputs> inputs = sources_.inputs();
    if (!inputs) return inputs.error();
    return &compiler_.compile(*inputs, [&](const fs::path& file) { return sources_.edition_of(file); });
}

Result<ProgramPointer> HotScripts::load(const Result<const compiler::Compilation*>& compiled) {
    if (!compiled) return compiled.error();
    const compiler::Compilation& compilation = **compiled;
    if (compilation.program) return patcher_.apply(compilation.description, compiler_.patch(config_));
    return Error{"the scripts have errors\n" + compiler::errors_as_text(compilation.diagnostics, compilation.sources)};
}

ProgramPointer HotScripts::combined(const ProgramPointer& interpreted) const {
    return module_ != nullptr ? runtime::with_native_code(*interpreted, *module_) : interpreted;
}

void HotScripts::adopt_first(const ProgramPointer& running) {
    if (running->backend().has_native_code()) module_ = running;
    const bool is_all_native = running->backend().bytes_per_level == 0;
    if (rebuilder_ && interpreted_ != nullptr && !is_all_native) rebuilder_->request(compiler_.frozen_inputs());
}

Result<MigrationReport> HotScripts::reload(const Runner& runner) {
    const Result<ProgramPointer> program = LargeStack().run([&] { return load(compile()); });
    awaits_module_ = false;
    if (!program) return program.error();
    const ProgramPointer edited = combined(*program);
    if (const Result<Done> whole = runtime::require_hand_written(*edited); !whole && rebuilder_) {
        awaits_module_ = true;
        rebuilder_->request(compiler_.frozen_inputs());
        return Error{whole.error().message + "; the edit follows once that has been built"};
    }
    Result<MigrationReport> report = runner.reload(edited);
    if (!report) return report;
    interpreted_ = *program;
    if (rebuilder_) rebuilder_->request(compiler_.frozen_inputs());
    return report;
}

WatchResult HotScripts::update(const Runner& runner) {
    if (!std::exchange(has_updated_, true)) adopt_first(runner.program);
    if (untold_) return {.error = std::exchange(untold_, std::nullopt)};
    const auto take_up_edit = [&] {
        Result<MigrationReport> report = reload(runner);
        return report ? WatchResult{.reloaded = std::move(*report)} : WatchResult{.error = report.error()};
    };
    if (std::exchange(has_missed_edit_, false) || sources_.has_settled_change()) return take_up_edit();
    const std::optional<Result<ProgramPointer>> built = rebuilder_ ? rebuilder_->poll() : std::nullopt;
    if (!built) return {};
    if (!*built) return {.error = built->error()};
    module_ = **built;
    if (awaits_module_) return take_up_edit();
    // The scripts had errors from the start, and the edit that this was built for has been given up.
    if (interpreted_ == nullptr) return {};
    const Status swapped = runner.swap(combined(interpreted_));
    return swapped ? WatchResult{.swapped_to_native = true} : WatchResult{.error = swapped.error()};
}

}  // namespace migoi::driver
