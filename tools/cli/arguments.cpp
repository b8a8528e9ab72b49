#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>

#include <charconv>

#include "compiler/syntax/diagnostics.hpp"
#include "core/number_text.hpp"

namespace migoi::cli {
namespace {

// CLI11's own conversions take `010` as octal, `-1` as a huge seed and `nan` as a rank.

template <class Integer>
std::optional<Integer> parse_count(std::string_view text) {
    Integer value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || text.starts_with('-')) return std::nullopt;
    return value;
}

std::optional<std::int32_t> parse_positive(std::string_view text) {
    const std::optional<std::int32_t> count = parse_count<std::int32_t>(text);
    return count != 0 ? count : std::nullopt;
}

template <class Real>
std::optional<Real> parse_real(std::string_view text) {
    double value = 0;
    if (!core::parse_real(text.data(), text.size(), std::is_same_v<Real, float>, value)) return std::nullopt;
    return static_cast<Real>(value);
}

std::optional<Vec3> parse_point(std::string_view text) {
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) return std::nullopt;
    const std::optional<float> x = parse_real<float>(text.substr(0, comma));
    const std::optional<float> y = parse_real<float>(text.substr(text.find_last_of(", ") + 1));
    const bool has_more = text.find_first_not_of(' ', comma + 1) != text.find_last_of(", ") + 1;
    return x && y && !has_more ? std::optional(Vec3{*x, *y, 0}) : std::nullopt;
}

std::optional<std::filesystem::path> parse_path(std::string_view text) {
    return text.empty() ? std::nullopt : std::optional<std::filesystem::path>(text);
}

template <class Value>
struct Syntax {
    const char* placeholder;
    const char* expected;
    std::optional<Value> (*parse)(std::string_view);
};

constexpr Syntax<std::int32_t> frame_count{"N", "a whole number from 0 to 2147483647", parse_count<std::int32_t>};
constexpr Syntax<std::int32_t> step_count{"N", "a whole number from 1 to 2147483647", parse_positive};
constexpr Syntax<std::uint64_t> seed_number{"N", "a whole number from 0 to 2^64 - 1", parse_count<std::uint64_t>};
constexpr Syntax<double> double_number{"R", "a number", parse_real<double>};
constexpr Syntax<float> float_number{"S", "a number", parse_real<float>};
constexpr Syntax<Vec3> point{"X,Y", "two numbers with a comma between them", parse_point};
constexpr Syntax<driver::Config> config_name{"NAME", "debug, release or final", driver::config_named};
constexpr Syntax<std::filesystem::path> file_name{"FILE", "the name of a file", parse_path};
constexpr Syntax<std::filesystem::path> folder_name{"DIR", "the name of a folder", parse_path};

template <class Value, class Target>
CLI::Option* add_value(CLI::App& command, const std::string& name, Syntax<Value> syntax, Target& target,
                       const std::string& help) {
    const auto store = [&target, name, syntax](const std::string& text) {
        const std::optional<Value> value = syntax.parse(text);
        if (!value) throw CLI::ValidationError(fmt::format("{} takes {}, not `{}`", name, syntax.expected, text));
        target = *value;
    };
    return command.add_option_function<std::string>(name, store, help)->type_name(syntax.placeholder)->take_last();
}

void add_config(CLI::App& command, Request& request) {
    add_value(command, "--config", config_name, request.config, "debug, release (the default) or final");
}

void add_world_options(CLI::App& command, Request& request) {
    driver::RunOptions& run = request.run;
    add_config(command, request);
    add_value(command, "--frames", frame_count, run.frames, "Run exactly N steps, not until main ends");
    add_value(command, "--seed", seed_number, run.seed, "The random seed (0)");
    add_value(command, "--rank", double_number, run.rank, "The first value of rank (0.5)");
    add_value(command, "--rand", double_number, run.fixed_rand, "A constant for the patterns' rand");
    add_value(command, "--target", point, run.target, "aim_point (0,0; for a pattern 30,200)");
    add_value(command, "--speed", float_number, run.speed, "The first entity's initial speed, downwards (0)");
}

void add_run_options(CLI::App& command, Request& request) {
    command.add_flag("--native", request.native, "Generate, build, cache and load C++");
    add_world_options(command, request);
    command.add_flag("--hash", request.hash, "End the output with the hash of the world's state");
    CLI::Option* trace = add_value(command, "--trace", file_name, request.trace,
                                   "Write frame,id,x,y for every body after each step; - is standard output");
    command.add_flag("--emitter", request.emitter, "Trace the first entity too")->needs(trace);
    add_value(command, "--save", file_name, request.save, "Save the world at the end");
    CLI::Option* load = add_value(command, "--load", file_name, request.load, "Start from a save");
    for (const char* saved : {"--seed", "--rank", "--rand", "--target", "--speed"}) load->excludes(saved);
    CLI::Option* watch = command.add_flag("--watch", request.run.awaits_edits,
                                          "Run in real time, and reload the scripts when they change");
    add_value(command, "--swap-every", step_count, request.swap_every, "Change back end every N frames")
        ->excludes(watch);
}

CLI::App& add_command(CLI::App& app, Request& request, Command which, const char* name, const char* help) {
    CLI::App& command = *app.add_subcommand(name, help);
    command.callback([&request, which] { request.command = which; });
    const std::string path_help = "A script, a BulletML file, or a folder of them";
    const auto store = [&request](const std::string& path) { request.paths = {path}; };
    CLI::Option* paths = which == Command::check ? command.add_option("PATH", request.paths, path_help)
                                                 : command.add_option_function<std::string>("PATH", store, path_help);
    paths->required()->type_name("");
    command.add_option("--root", request.roots, "Another folder to look for imports in")
        ->type_name("DIR")
        ->allow_extra_args(false);
    return command;
}

void add_inspect(CLI::App& app, Request& request) {
    CLI::App& command = *app.add_subcommand("inspect", "Print a save, or the differences between two");
    command.callback([&request] { request.command = Command::inspect; });
    command.add_option("SAVE", request.paths, "One save, or two")->required()->expected(1, 2)->type_name("");
    command.add_flag("--json", request.json, "Print JSON");
}

void add_commands(CLI::App& app, Request& request) {
    const auto add = [&](Command which, const char* name, const char* help) -> CLI::App& {
        return add_command(app, request, which, name, help);
    };
    add(Command::check, "check", "Report every error; each PATH is a program of its own");
    add_run_options(add(Command::run, "run", "Run main, or a pattern, without a window"), request);
    add_world_options(add(Command::verify, "verify", "Run both back ends in lockstep and compare them"), request);

    CLI::App& generate = add(Command::generate, "generate", "Write C++ and its CMake project");
    add_value(generate, "-o,--output", folder_name, request.output, "Where to write them")->required();
    add_config(generate, request);

    CLI::App& build = add(Command::build, "build", "Build a native module");
    add_value(build, "-o,--output", file_name, request.output, "The library, which names the module")->required();
    add_config(build, request);

    add_config(add(Command::disassemble, "disassemble", "Print the interpreter's bytecode"), request);
    add_inspect(app, request);
}

/// CLI11 reports what is missing before what it does not know, though the second is usually the cause.
std::string explain(const CLI::ParseError& error, CLI::App& app) {
    const std::vector<std::string> unknown = app.remaining(true);
    if (unknown.empty()) return error.what();
    const CLI::App& asked = app.get_subcommands().empty() ? app : *app.get_subcommands().front();
    std::vector<std::string> known;
    for (const CLI::App* command : asked.get_subcommands({})) known.push_back(command->get_name());
    for (const CLI::Option* option : asked.get_options()) known.push_back(option->get_name());

    const std::string& word = unknown.front();
    const char* kind = word.starts_with('-') ? "unknown option" : (&asked == &app ? "unknown command" : "unexpected");
    compiler::Diagnostic probe{};
    probe.suggest(word, known);
    return fmt::format("{} `{}`{}{}", kind, word, probe.advice.empty() ? "" : "; ", probe.advice);
}

}  // namespace

std::variant<Request, ExitStatus> parse_arguments(std::vector<std::string> arguments, Console console) {
    Request request;
    CLI::App app("Gameplay scripting for C++ games", "migoi");
    app.set_version_flag("--version", "migoi " MIGOI_VERSION);
    app.require_subcommand(1);
    add_commands(app, request);
    app.footer("Exit status: 0 done, 1 bad input, 2 bad usage, 3 a script faulted, 4 the back ends differ");
    if (arguments.empty()) {
        console.errors << app.help();
        return ExitStatus::bad_usage;
    }
    try {
        std::ranges::reverse(arguments);
        app.parse(arguments);
        return request;
    } catch (const CLI::Success& answer) {
        app.exit(answer, console.out, console.errors);
        return ExitStatus::done;
    } catch (const CLI::ParseError& error) {
        const std::string command = app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + " ";
        console.errors << fmt::format("migoi: error: {}\nSee `migoi {}--help`.\n", explain(error, app), command);
        return ExitStatus::bad_usage;
    }
}

}  // namespace migoi::cli
