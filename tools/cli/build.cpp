// `migoi build`.
#include "cli/commands.hpp"
#include "cli/scripts.hpp"
#include "driver/library_cache.hpp"

namespace migoi::cli {
namespace {

class Build : public Command {
    void declare(Options& options) override {
        scripts_.declare(options);
        options.value("-o,--output", file_name, output_, "The library, which names the module").required();
    }

    Result<ExitStatus> execute(Console console) override {
        const std::optional<compiler::Compilation> compilation = Checker(console).compile(scripts_);
        if (!compilation) return ExitStatus::bad_input;
        if (const Result<Done> allowed = check_output(output_); !allowed) return allowed.error();
        return done_unless(build_library(*compilation));
    }

    [[nodiscard]] Result<Done> build_library(const compiler::Compilation& compilation) const {
        Result<driver::BuildSettings> settings = driver::default_build_settings(scripts_.config);
        if (!settings) return settings.error();
        const auto module = driver::generate_module(compilation, driver::module_name_for(output_));
        Result<driver::Library> library = driver::cached_library({&module, 1}, *settings);
        if (!library) return library.error();
        Result<std::string> bytes = driver::read_file(library->path);
        if (!bytes) return bytes.error();
        return driver::write_if_changed(output_, *bytes);
    }

    ScriptOptions scripts_;
    fs::path output_;
};

}  // namespace

std::unique_ptr<Command> build_command() { return std::make_unique<Build>(); }

}  // namespace migoi::cli
