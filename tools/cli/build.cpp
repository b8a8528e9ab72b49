// `migoi build`.
#include "cli/commands.hpp"
#include "cli/cpp_models.hpp"
#include "cli/module_options.hpp"
#include "driver/backends.hpp"

namespace migoi::cli {
namespace {

class Build : public Command {
    void declare(Options& options) override {
        module_.declare(options);
        options.value("-o,--output", file_name, output_, "The package, or the library, which names the module")
            .required();
        options.value("-j,--jobs", step_count, jobs_, "How many compilers run at a time (one for each processor)");
        options.flag("--profile", module_.tuning.has_zones, "Let a profiler see each call in release code");
        options.flag("--bytecode", makes_package_, "Write a package for the interpreter")
            .excludes({"--optimize", "--lto", "--jobs", "--profile"});
    }

    Result<ExitStatus> execute(Console console) override {
        if (module_.tuning.has_zones && module_.config == driver::Config::final)
            return Error{"the final configuration has no zones for a profiler; use `--profile` with release"};
        const std::optional<compiler::Compilation> compilation = module_.compile(module_.inputs(), console);
        if (!compilation) return ExitStatus::bad_input;
        if (const Result<Done> allowed = check_output(output_); !allowed) return allowed.error();
        return done_unless(makes_package_ ? build_package(*compilation) : build_library(*compilation, console));
    }

    [[nodiscard]] Result<Done> build_package(const compiler::Compilation& compilation) const {
        const Result<std::string> bytes = driver::make_package(compilation, module_.config);
        return bytes ? driver::write_users_file(output_, *bytes) : bytes.error();
    }

    [[nodiscard]] Result<Done> build_library(const compiler::Compilation& compilation, Console console) const {
        Result<driver::BuildSettings> settings =
            settings_to_build(compilation, module_.config, module_.tuning, &console.errors);
        if (!settings) return settings.error();
        settings->jobs = static_cast<unsigned>(jobs_);
        return driver::build_library(driver::generate_module(compilation, driver::module_name_for(output_)), *settings,
                                     output_);
    }

    ModuleOptions module_;
    fs::path output_;
    std::int32_t jobs_ = 0;
    bool makes_package_ = false;
};

}  // namespace

std::unique_ptr<Command> build_command() { return std::make_unique<Build>(); }

}  // namespace migoi::cli
