// `migoi types`.
#include "cli/commands.hpp"
#include "cli/maps.hpp"
#include "tiled/authoring.hpp"

namespace migoi::cli {
namespace {

/// A slip such as `-o spiral.xml` must not cost the user a pattern, or a map.
Result<Done> check_replaceable(const fs::path& output) {
    const Result<std::string> old = driver::read_file(output);
    if (!old || old->empty() || old->starts_with('[') || old->find("<objecttypes") != std::string::npos) return Done{};
    return driver::file_error("write", output, "it holds something other than Tiled's types");
}

class Types : public Command {
    void declare(Options& options) override {
        options.operand("PATH", path_, path_help);
        declare_roots(options, roots_);
        options
            .value("-o,--output", file_name, output_,
                   "Custom types (.json), or for Tiled before 1.9 object types (.xml)")
            .required();
    }

    Result<ExitStatus> execute(Console console) override {
        const std::string extension = extension_of(output_);
        if (extension != ".json" && extension != ".xml")
            return driver::file_error("write", output_, "its name must end in `.json` or `.xml`");
        if (const Result<Done> is_free = check_replaceable(output_); !is_free) return is_free.error();
        const std::optional<compiler::Compilation> compilation = Checker(console).compile(path_, roots_);
        if (!compilation) return ExitStatus::bad_input;
        const Result<Program> program = program_to_reflect(*compilation);
        if (!program) return program.error();
        const std::string text = extension == ".json" ? tiled::custom_types(*program) : tiled::object_types(*program);
        return done_unless(driver::write_users_file(output_, text));
    }

    fs::path path_;
    std::vector<fs::path> roots_;
    fs::path output_;
};

}  // namespace

std::unique_ptr<Command> types_command() { return std::make_unique<Types>(); }

}  // namespace migoi::cli
