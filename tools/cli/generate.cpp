// `migoi generate`.
#include "cli/commands.hpp"
#include "cli/scripts.hpp"
#include "driver/cmake_project.hpp"

namespace migoi::cli {
namespace {

class Generate : public Command {
    void declare(Options& options) override {
        scripts_.declare(options);
        options.value("-o,--output", folder_name, output_, "Where to write them").required();
    }

    Result<ExitStatus> execute(Console console) override {
        const std::optional<compiler::Compilation> compilation = Checker(console).compile(scripts_);
        if (!compilation) return ExitStatus::bad_input;
        const auto module = driver::generate_module(*compilation, driver::module_name_for(scripts_.path));
        return done_unless(driver::write_cmake_project(module, scripts_.config, output_));
    }

    ScriptOptions scripts_;
    fs::path output_;
};

}  // namespace

std::unique_ptr<Command> generate_command() { return std::make_unique<Generate>(); }

}  // namespace migoi::cli
