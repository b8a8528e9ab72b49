#include "harness/script_batch.hpp"

#include "runtime/native.hpp"

namespace migoi::testing {

std::size_t ScriptBatch::add(const compiler::Compilation& compilation, const std::string& name) {
    modules_.push_back(driver::generate_module(compilation, fmt::format("{}_{}", name, modules_.size())));
    return modules_.size() - 1;
}

driver::ProgramPointer ScriptBatch::load(std::size_t number, Compiler compiler) {
    const auto build = [&](std::span<const driver::ModuleSource> modules) {
        driver::BuildSettings settings = strict_settings(config_, compiler);
        settings.tuning.has_zones = compiler == Compiler::other;
        return driver::cached_library(modules, settings);
    };
    if (!libraries_.contains(compiler)) libraries_.emplace(compiler, build(modules_));
    Result<driver::Library>& shared = libraries_.at(compiler);
    const driver::ModuleSource& module = modules_[number];
    const driver::Library library = shared ? *shared : must(build({&module, 1}));
    return must(runtime::load_module(library.loaded, module.name));
}

std::string ScriptBatch::failure() const {
    std::string text;
    for (const auto& [compiler, library] : libraries_) text += error_of(library);
    return text;
}

}  // namespace migoi::testing
