// `migoi to-cpp`.
#include <ostream>

#include "cli/commands.hpp"
#include "cli/scripts.hpp"
#include "compiler/move_to_cpp.hpp"
#include "core/paths.hpp"

namespace migoi::cli {
namespace {

/// A backstop: the script is not touched unless its new text compiles.
Result<Done> check_moved(compiler::Inputs inputs, const compiler::MovedModel& moved) {
    inputs.read = [&moved, read = inputs.read](const fs::path& file) -> Result<std::string> {
        return text_of(file) == moved.script_path ? moved.script_text : read(file);
    };
    const compiler::Compilation compilation = compiler::compile(inputs);
    for (const compiler::Diagnostic& diagnostic : compilation.diagnostics.all()) {
        if (diagnostic.is_error)
            return Error{"nothing was moved, since the script would then have an error:\n" +
                         to_text(diagnostic, compilation.sources)};
    }
    return Done{};
}

Result<Done> write_moved(const compiler::MovedModel& moved, const fs::path& backup) {
    const fs::path script = path_of(moved.script_path);
    for (const fs::path& fresh : {path_of(moved.cpp_path), backup}) {
        if (std::error_code ignored; fs::exists(fs::symlink_status(fresh, ignored)))
            return driver::file_error("write", fresh, "it exists, and may hold someone's work");
    }
    const Result<std::string> before = driver::read_file(script);
    Result<Done> written = before ? driver::write_users_file(backup, *before) : before.error();
    if (written) written = driver::write_users_file(path_of(moved.cpp_path), moved.cpp_text);
    if (written) written = rewrite_script(script, *before, moved.script_text);
    if (!written) {
        std::error_code ignored;
        for (const fs::path& fresh : {path_of(moved.cpp_path), backup}) fs::remove(fresh, ignored);
    }
    return written;
}

class ToCpp : public Command {
    void declare(Options& options) override {
        options.operand("PATH", path_, path_help);
        declare_roots(options, roots_);
        options.value("--model", any_name, model_, "The model to move").required();
    }

    Result<ExitStatus> execute(Console console) override {
        if (!Checker(console).compile(path_, roots_)) return ExitStatus::bad_input;
        const Result<compiler::Inputs> inputs = driver::find_sources(path_, roots_);
        const Result<compiler::MovedModel> moved = inputs ? compiler::move_to_cpp(*inputs, model_) : inputs.error();
        if (!moved) return moved.error();
        if (const Result<Done> sound = check_moved(*inputs, *moved); !sound) return sound.error();
        const std::string backup = moved->script_path + ".before-" + model_;
        if (const Result<Done> written = write_moved(*moved, path_of(backup)); !written) return written.error();
        for (const std::string& note : moved->notes) console.out << note << '\n';
        console.out << fmt::format("wrote {}, and made `{}` extern in {}, whose old text is in {}\n", moved->cpp_path,
                                   model_, moved->script_path, backup);
        return ExitStatus::done;
    }

    fs::path path_;
    std::vector<fs::path> roots_;
    std::string model_;
};

}  // namespace

std::unique_ptr<Command> to_cpp_command() { return std::make_unique<ToCpp>(); }

}  // namespace migoi::cli
