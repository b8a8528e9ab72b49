#include "harness/script_case.hpp"

#include <sstream>

#include "support/programs.hpp"
#include "support/scratch.hpp"

namespace migoi::testing {
namespace {

/// The rest of each line that holds `// <key>:`.
std::vector<std::string> values_of(const std::vector<std::string>& lines, const std::string& key) {
    const std::string mark = "// " + key + ":";
    std::vector<std::string> values;
    for (const std::string& line : lines) {
        const std::size_t at = line.find(mark);
        if (at == std::string::npos) continue;
        const std::string rest = line.substr(at + mark.size());
        values.push_back(rest.substr(rest.starts_with(' ') ? 1 : 0));
    }
    return values;
}

/// Takes the options of `migoi run`.
struct RequestReader : cli::Command {
    cli::Request request;

    void declare(cli::Options& options) override { request.declare(options); }
    Result<cli::ExitStatus> execute(cli::Console /*console*/) override { return cli::ExitStatus::done; }
};

cli::Request read_request(const fs::path& script, const std::vector<std::string>& lines) {
    std::vector<std::string> arguments{"run", script.string()};
    for (const std::string& line : values_of(lines, "args")) {
        std::istringstream words(line);
        for (std::string word; words >> word;) arguments.push_back(word);
    }
    for (const std::string& config : values_of(lines, "config")) arguments.push_back("--config=" + config);

    std::ostringstream complaint;
    const cli::CommandEntry run{"run", "", std::make_unique<RequestReader>()};
    if (std::holds_alternative<cli::ExitStatus>(cli::parse_arguments({&run, 1}, arguments, {complaint, complaint})))
        throw std::runtime_error(script.string() + ": " + complaint.str());
    return static_cast<RequestReader&>(*run.command).request;
}

/// From `tight`, or from one `FIELD=NUMBER`.
bool set_limits(const std::string& word, Limits& limits) {
    const auto set = [&]<class Number>(const std::string& name, Number& field) {
        if (!word.starts_with(name + "=")) return false;
        field = static_cast<Number>(std::stoull(word.substr(name.size() + 1)));
        return true;
    };
    if (word == "tight") limits = tight_limits;
    return word == "tight" || set("loop_budget", limits.loop_budget) || set("step_budget", limits.step_budget) ||
           set("entities", limits.entities) || set("fibers", limits.fibers) || set("memory", limits.memory);
}

Limits read_limits(const fs::path& script, const std::vector<std::string>& lines) {
    Limits limits;
    for (const std::string& line : values_of(lines, "limits")) {
        std::istringstream words(line);
        for (std::string word; words >> word;) {
            if (!set_limits(word, limits)) throw std::runtime_error(script.string() + ": `" + word + "` is no limit");
        }
    }
    return limits;
}

}  // namespace

ScriptCase read_case(const fs::path& script) {
    const std::vector<std::string> lines = lines_of(compiler::decode_text(read(script)));
    const std::vector<std::string> statuses = values_of(lines, "exit");
    return {.request = read_request(script, lines),
            .output = values_of(lines, "expect"),
            .faults = values_of(lines, "fault"),
            .status = statuses.empty() ? 0 : std::stoi(statuses.front()),
            .limits = read_limits(script, lines)};
}

}  // namespace migoi::testing
