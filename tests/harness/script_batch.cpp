#include "harness/script_batch.hpp"

#include "driver/system.hpp"
#include "runtime/native.hpp"

namespace migoi::testing {
namespace {

/// A module must call on each sanitizer that the tests themselves have.
void require_same_sanitizers(const driver::Library& library) {
    const std::string own = must(driver::read_file(driver::executable_path()));
    const std::string module = must(driver::read_file(library.path));
    for (const std::string sanitizer : {"asan_report", "ubsan_handle"}) {
        // Put together here, so that it is not found as a literal.
        const std::string symbol = "__" + sanitizer + "_";
        if (own.find(symbol) != std::string::npos && module.find(symbol) == std::string::npos)
            throw std::runtime_error("the tests call `" + symbol + "*`, but the generated module does not");
    }
}

}  // namespace

std::size_t ScriptBatch::add(const compiler::Compilation& compilation, const std::string& name) {
    modules_.push_back(driver::generate_module(compilation, fmt::format("{}_{}", name, modules_.size())));
    return modules_.size() - 1;
}

driver::ProgramPointer ScriptBatch::load(std::size_t number, Compiler compiler) {
    const auto build = [&](std::span<const driver::ModuleSource> modules) {
        driver::BuildSettings settings = strict_settings(config_, compiler);
        settings.tuning.has_zones = compiler == Compiler::other;
        Result<driver::Library> built = driver::cached_library(modules, settings);
        if (built && compiler == Compiler::own) require_same_sanitizers(*built);
        return built;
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
