// `migoi check`.
#include <ostream>

#include "cli/commands.hpp"
#include "cli/maps.hpp"
#include "tiled/authoring.hpp"

namespace migoi::cli {
namespace {

class Check : public Command {
    void declare(Options& options) override {
        options.operands("PATH", paths_, path_help);
        declare_roots(options, roots_);
        options.list("--map", file_name, maps_, "A Tiled map to check against the scripts");
        declare_format(options, is_json_);
    }

    Result<ExitStatus> execute(Console console) override {
        Checker checker(console, is_json_ ? &json_ : nullptr);
        ExitStatus status = ExitStatus::done;
        for (const fs::path& path : paths_) {
            const std::optional<compiler::Compilation> compilation = checker.compile(path, roots_);
            if (!compilation || !check_maps(path, *compilation, console)) status = ExitStatus::bad_input;
        }
        if (is_json_) console.out << json_.text();
        return status;
    }

    bool check_maps(const fs::path& scripts, const compiler::Compilation& compilation, Console console) {
        if (maps_.empty()) return true;
        const Result<Program> program = program_to_reflect(compilation);
        if (!program) return show(program.error(), console);
        bool is_sound = true;
        for (const fs::path& path : maps_) {
            const Result<tiled::Map> map = read_map(path, project_folders(scripts, roots_));
            is_sound = show(map ? tiled::check(*program, *map) : map.error(), console) && is_sound;
        }
        return is_sound;
    }

    /// False for an error.
    bool show(const Result<std::vector<std::string>>& warnings, Console console) {
        if (!warnings) {
            if (is_json_) json_.add("bad_map", warnings.error().message, {});
            if (!is_json_) report(warnings.error(), console);
            return false;
        }
        for (const std::string& warning : *warnings)
            is_json_ ? json_.add_warning("map_warning", warning) : warn_about_map(warning, console);
        return true;
    }

    JsonReport json_;
    std::vector<fs::path> paths_;
    std::vector<fs::path> maps_;
    std::vector<fs::path> roots_;
    bool is_json_ = false;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<Check>(); }

}  // namespace migoi::cli
