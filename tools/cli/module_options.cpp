#include "cli/module_options.hpp"

#include "driver/source_set.hpp"

namespace migoi::cli {

void ModuleOptions::declare(Options& options) {
    const auto parse_goal = [](std::string_view text) { return second_of(text, "speed", "size"); };
    options.operands("PATH", paths, std::string(path_help) + "; several make one module");
    declare_roots(options, roots);
    options.value("--config", config_name, config, "debug, release (the default) or final");
    options.value("--optimize", Syntax<bool>{"GOAL", "speed or size", parse_goal}, tuning.favours_size,
                  "What final favours: speed (the default) or size");
    options.flag("--lto", tuning.uses_lto, "Optimise final at link time");
}

Result<compiler::Inputs> ModuleOptions::inputs() const {
    if ((tuning.favours_size || tuning.uses_lto) && config != driver::Config::final)
        return Error{"`--optimize size` and `--lto` need `--config final`"};
    return driver::find_source_set(paths, roots);
}

}  // namespace migoi::cli
