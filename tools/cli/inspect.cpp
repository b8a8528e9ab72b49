// `migoi inspect`.
#include <fmt/core.h>

#include <ostream>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "driver/saves.hpp"
#include "runtime/live/inspect.hpp"

namespace migoi::cli {
namespace {

using namespace runtime::live;

std::string as_text(const std::vector<Difference>& all) {
    std::string text;
    for (const auto& [path, left, right] : all) text += fmt::format("{}: {} -> {}\n", path, left, right);
    return text;
}

std::string as_json_list(const std::vector<Difference>& all) {
    std::string text = "[";
    for (const auto& [path, left, right] : all) {
        text += fmt::format(R"({}  {{"path": {}, "left": {}, "right": {}}})", text.size() > 1 ? ",\n" : "\n",
                            json_string(path), json_string(left), json_string(right));
    }
    return text + (all.empty() ? "]\n" : "\n]\n");
}

/// Lists one save, or the differences between two.
Result<std::string> inspect(const std::vector<std::filesystem::path>& paths, bool as_json) {
    Result<Save> first = driver::read_save(paths.front());
    if (!first) return first.error();
    if (paths.size() == 1) {
        Result<std::string> listing = as_json ? save_json(*first) : save_text(*first);
        if (!listing) return driver::file_error("list", paths.front(), listing.error().message);
        return listing;
    }
    Result<Save> second = driver::read_save(paths.back());
    if (!second) return second.error();
    Result<std::vector<Difference>> found = differences(*first, *second);
    if (!found) return Error{"cannot compare the saves: " + found.error().message};
    return as_json ? as_json_list(*found) : as_text(*found);
}

class Inspect : public Command {
    void declare(Options& options) override {
        options.operands("SAVE", paths_, "One save, or two", 2);
        options.flag("--json", as_json_, "Print JSON");
    }

    Result<ExitStatus> execute(Console console) override {
        const Result<std::string> listing = inspect(paths_, as_json_);
        if (!listing) return listing.error();
        console.out << *listing;
        return ExitStatus::done;
    }

    std::vector<std::filesystem::path> paths_;
    bool as_json_ = false;
};

}  // namespace

std::unique_ptr<Command> inspect_command() { return std::make_unique<Inspect>(); }

}  // namespace migoi::cli
