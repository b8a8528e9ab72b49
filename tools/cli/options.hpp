// Reads the command line. Only `options.cpp` includes CLI11, which is slow to compile.
#pragma once
#include <functional>
#include <span>
#include <variant>
#include <vector>

#include "cli/command.hpp"
#include "cli/syntax.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
class Option;
}  // namespace CLI

namespace migoi::cli {

class Option {
public:
    explicit Option(CLI::Option& option) : option_(&option) {}

    Option& required();
    /// Each names an option that has been declared.
    Option& needs(const std::string& other);
    Option& excludes(std::initializer_list<const char*> others);

private:
    CLI::Option* option_;
};

/// The options of one command. A name is written like `-o,--output`, or `PATH` for what has no dashes.
class Options {
public:
    explicit Options(CLI::App& command) : command_(command) {}

    Option flag(const std::string& name, bool& target, const std::string& help);

    /// Of several, the last counts.
    template <class Value, class Target>
    Option value(const std::string& name, const Syntax<Value>& syntax, Target& target, const std::string& help) {
        return add(
            name, syntax, false, [&target](Value value) { target = std::move(value); }, help);
    }
    /// It may be given several times.
    template <class Value>
    Option list(const std::string& name, const Syntax<Value>& syntax, std::vector<Value>& target,
                const std::string& help) {
        return add(
            name, syntax, true, [&target](Value value) { target.push_back(std::move(value)); }, help);
    }

    void operand(const std::string& name, std::filesystem::path& target, const std::string& help);
    /// At least one. `most` is 0 for any number.
    void operands(const std::string& name, std::vector<std::filesystem::path>& target, const std::string& help,
                  int most = 0);

private:
    struct Reader {
        const char* placeholder;
        const char* expected;
        std::function<bool(std::string_view)> take;
    };

    template <class Value, class Store>
    Option add(const std::string& name, const Syntax<Value>& syntax, bool is_list, Store store,
               const std::string& help) {
        const auto take = [parse = syntax.parse, store](std::string_view text) {
            std::optional<Value> value = parse(text);
            if (value) store(std::move(*value));
            return value.has_value();
        };
        return add_reader(name, {syntax.placeholder, syntax.expected, take}, is_list, help);
    }
    Option add_reader(const std::string& name, const Reader& reader, bool is_list, const std::string& help);

    CLI::App& command_;
};

/// `arguments` lacks the program's name. Gives the command that they choose, with its options set, or a status if it
/// has already answered, with help or a usage error.
std::variant<Command*, ExitStatus> parse_arguments(std::span<const CommandEntry> commands,
                                                   std::vector<std::string> arguments, Console console);

}  // namespace migoi::cli
