#include "cli/module_options.hpp"

#include "driver/source_set.hpp"

namespace migoi::cli {

void ModuleOptions::declare(Options& options) {
    const auto parse_goal = [](std::string_view text) { return second_of(text, "speed", "size"); };
    options.operands("PATH", paths, std::string(path_help) + "; several make one module");
    declare_roots(options, roots);
    declare_config(options, config);
    options.value("--optimize", Syntax<bool>{"GOAL", "speed or size", parse_goal}, tuning.favours_size,
                  "What final favours: speed (the default) or size");
    options.flag("--lto", tuning.uses_lto, "Optimise final at link time");
    only.declare(options);
}

Result<compiler::Inputs> ModuleOptions::inputs() const {
    if ((tuning.favours_size || tuning.uses_lto) && config != driver::Config::final)
        return Error{"`--optimize size` and `--lto` need `--config final`"};
    Result<compiler::Inputs> found = driver::find_source_set(paths, roots);
    if (found) found->leaves_out_bases = true;
    return found;
}

std::optional<compiler::Compilation> ModuleOptions::compile(Result<compiler::Inputs> found, Console console) {
    if (const Result<Done> narrowed = found ? only.narrow(*found, config) : Done{}; !narrowed) found = narrowed.error();
    std::optional<compiler::Compilation> compilation = Checker(console).compile(found);
    const Result<Done> reported = compilation ? only.report(*compilation, console.out) : Done{};
    if (reported) return compilation;
    report(reported.error(), console);
    return std::nullopt;
}

}  // namespace migoi::cli
