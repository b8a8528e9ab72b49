#include "cli/options.hpp"

#include <CLI/CLI.hpp>

#include "compiler/syntax/diagnostics.hpp"
#include "core/paths.hpp"

namespace migoi::cli {
namespace {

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

/// An empty one, as from an unset variable of the shell, would stand for the working folder once a name is added.
std::filesystem::path path_in_operand(const std::string& name, const std::string& text) {
    if (text.empty()) throw CLI::ValidationError(name + " is empty");
    return path_of(text);
}

}  // namespace

Option& Option::required() {
    option_->required();
    return *this;
}

Option& Option::needs(const std::string& other) {
    option_->needs(other);
    return *this;
}

Option& Option::excludes(std::initializer_list<const char*> others) {
    for (const char* other : others) option_->excludes(other);
    return *this;
}

Option Options::flag(const std::string& name, bool& target, const std::string& help) {
    return Option(*command_.add_flag(name, target, help));
}

Option Options::add_reader(const std::string& name, const Reader& reader, bool is_list, const std::string& help) {
    const auto take_each = [name, reader](const CLI::results_t& texts) {
        for (const std::string& text : texts) {
            if (!reader.take(text))
                throw CLI::ValidationError(fmt::format("{} takes {}, not `{}`", name, reader.expected, text));
        }
        return true;
    };
    CLI::Option* option = command_.add_option(name, take_each, help)->type_name(reader.placeholder);
    return Option(*(is_list ? option->take_all() : option->take_last()));
}

void Options::operand(const std::string& name, std::filesystem::path& target, const std::string& help) {
    const auto store = [name, &target](const std::string& text) { target = path_in_operand(name, text); };
    command_.add_option_function<std::string>(name, store, help)->required()->type_name("");
}

void Options::operands(const std::string& name, std::vector<std::filesystem::path>& target, const std::string& help,
                       int most) {
    const auto store = [name, &target](const std::vector<std::string>& texts) {
        for (const std::string& text : texts) target.push_back(path_in_operand(name, text));
    };
    CLI::Option* option =
        command_.add_option_function<std::vector<std::string>>(name, store, help)->required()->type_name("");
    if (most != 0) option->expected(1, most);
}

std::variant<Command*, ExitStatus> parse_arguments(std::span<const CommandEntry> commands,
                                                   std::vector<std::string> arguments, Console console) {
    Command* chosen = nullptr;
    CLI::App app("Gameplay scripting for C++ games", "migoi");
    app.set_version_flag("--version", "migoi " MIGOI_VERSION);
    app.require_subcommand(1);
    for (const CommandEntry& entry : commands) {
        Options options(*app.add_subcommand(entry.name, entry.help)->callback([&] { chosen = entry.command.get(); }));
        entry.command->declare(options);
    }
    app.footer(
        "Exit status: 0 done, 1 bad input, 2 bad usage, 3 a script faulted or a test failed,\n"
        "4 the back ends differ or a replay does");
    if (arguments.empty()) {
        console.errors << app.help();
        return ExitStatus::bad_usage;
    }
    if (arguments.front() == "help") {
        arguments.erase(arguments.begin());
        arguments.emplace_back("--help");
    }
    try {
        std::ranges::reverse(arguments);
        app.parse(arguments);
        return chosen;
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
