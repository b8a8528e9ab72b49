#include "driver/toolchain.hpp"

#include <sstream>

#include "driver/system.hpp"

namespace migoi::driver {
namespace {

#if defined(__x86_64__)
constexpr bool is_x86 = true;
#else
constexpr bool is_x86 = false;
#endif

Arguments split_command(const std::string& text) {
    if (std::error_code ignored; fs::is_regular_file(text, ignored)) return {text};
    Arguments words;
    std::istringstream stream(text);
    for (std::string word; stream >> word;) words.push_back(word);
    return words.empty() ? Arguments{"c++"} : words;
}

Result<std::string> version_of(Arguments command) {
    command.emplace_back("--version");
    Result<ProcessResult> answer = run_process(command);
    if (!answer) return answer.error();
    if (answer->status != 0) return Error{"`" + command[0] + " --version` failed"};
    return answer->output;
}

}  // namespace

Result<fs::path> find_headers() {
    const fs::path installed = executable_path().parent_path().parent_path() / "include";
    for (const fs::path& folder : {installed, fs::path(MIGOI_SOURCE_HEADERS)}) {
        if (std::error_code ignored; fs::exists(folder / "migoi/detail/module.hpp", ignored)) return folder;
    }
    return Error{"native code needs Migoi's headers, which are not in `" + installed.generic_string() + "`"};
}

Result<Toolchain> find_toolchain(const std::string& compiler) {
    Result<fs::path> headers = find_headers();
    if (!headers) return headers.error();
    Arguments command = split_command(compiler.empty() ? environment_variable("CXX").value_or("") : compiler);
    Result<std::string> version = version_of(command);
    if (!version) return Error{version.error().message + "; native code needs g++ or clang++, which $CXX may name"};
    return Toolchain{std::move(command), std::move(*version), std::move(*headers)};
}

Arguments semantic_flags() { return {"-ffp-contract=off", "-fno-math-errno"}; }

Arguments optimisation_flags(Config config) {
    if (config == Config::debug) return {"-O0", "-g"};
    return {config == Config::final ? "-O3" : "-O2"};
}

std::string_view config_macro(Config config) {
    if (config == Config::debug) return "MIGOI_DEBUG";
    return config == Config::final ? "MIGOI_FINAL" : "";
}

Arguments library_command(const Toolchain& toolchain, Config config, const Arguments& more_flags) {
    Arguments command = toolchain.command;
    const auto add = [&](const Arguments& flags) { command.insert(command.end(), flags.begin(), flags.end()); };
    add({"-std=c++20", "-fvisibility=hidden", "-fPIC", "-shared", "-I" + toolchain.headers.string()});
    add(semantic_flags());
    if (is_x86) command.emplace_back(x86_flag);
    if (!toolchain.is_clang()) command.emplace_back(gcc_flag);
    add(optimisation_flags(config));
    if (!config_macro(config).empty()) command.push_back("-D" + std::string(config_macro(config)));
    add(more_flags);
    return command;
}

}  // namespace migoi::driver
