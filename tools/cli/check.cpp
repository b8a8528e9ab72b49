// `migoi check`.
#include <ostream>

#include "cli/commands.hpp"
#include "cli/scripts.hpp"

namespace migoi::cli {
namespace {

class Check : public Command {
    void declare(Options& options) override {
        options.operands("PATH", paths_, path_help);
        declare_roots(options, roots_);
        declare_format(options, is_json_);
    }

    Result<ExitStatus> execute(Console console) override {
        JsonReport json;
        Checker checker(console, is_json_ ? &json : nullptr);
        ExitStatus status = ExitStatus::done;
        for (const fs::path& path : paths_) {
            if (!checker.compile(path, roots_)) status = ExitStatus::bad_input;
        }
        if (is_json_) console.out << json.text();
        return status;
    }

    std::vector<fs::path> paths_;
    std::vector<fs::path> roots_;
    bool is_json_ = false;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<Check>(); }

}  // namespace migoi::cli
