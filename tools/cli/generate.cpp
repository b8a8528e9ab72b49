// `migoi generate`.
#include <sstream>

#include "cli/commands.hpp"
#include "cli/cpp_models.hpp"
#include "cli/module_options.hpp"
#include "core/paths.hpp"
#include "driver/cmake_project.hpp"
#include "driver/cmake_units.hpp"

namespace migoi::cli {
namespace {

std::optional<std::string> parse_module_name(std::string_view text) {
    return driver::module_name_for(path_of(text)) == text ? std::optional<std::string>(text) : std::nullopt;
}

class Generate : public Command {
    void declare(Options& options) override {
        module_.declare(options);
        options.value("-o,--output", folder_name, output_, "Where to write them").required();
        options.value("--name", Syntax<std::string>{"NAME", "a C++ identifier", parse_module_name}, name_,
                      "The module's name (that of the first PATH)");
        options.value("--templates", folder_name, templates_, "A folder with your own banner.txt or CMakeLists.txt.in");
        options.value("--units", folder_name, units_, "For migoi_add_module: write its units and no project");
    }

    Result<ExitStatus> execute(Console console) override {
        const Result<driver::Templates> templates =
            templates_.empty() ? driver::default_templates() : driver::read_templates(templates_);
        if (!templates) return templates.error();
        std::vector<fs::path> looked_for = templates->files;
        std::optional<compiler::Compilation> compilation = compile(console, looked_for);
        const Result<bool> has_new_files = compilation ? write_skeletons(*compilation, console) : false;
        if (!has_new_files) return has_new_files.error();
        if (std::ostringstream said_before; *has_new_files)
            compilation = compile({said_before, said_before}, looked_for);
        if (!compilation) return ExitStatus::bad_input;
        const driver::ModuleSource module = driver::generate_module(
            *compilation, name_.empty() ? driver::module_name_for(module_.paths.front()) : name_, templates->banner);
        if (!units_.empty()) return done_unless(driver::write_cmake_units(module, output_, units_, looked_for));
        return done_unless(driver::write_cmake_project(module, module_.config, module_.tuning, *templates, output_));
    }

    /// Adds each file that the compiler asks for to `looked_for`.
    std::optional<compiler::Compilation> compile(Console console, std::vector<fs::path>& looked_for) {
        Result<compiler::Inputs> inputs = module_.inputs();
        if (inputs) {
            inputs->read = [&looked_for, read = inputs->read](const fs::path& path) {
                return read(looked_for.emplace_back(path));
            };
        }
        return module_.compile(std::move(inputs), console);
    }

    ModuleOptions module_;
    fs::path output_;
    std::string name_;
    fs::path templates_;
    fs::path units_;
};

}  // namespace

std::unique_ptr<Command> generate_command() { return std::make_unique<Generate>(); }

}  // namespace migoi::cli
