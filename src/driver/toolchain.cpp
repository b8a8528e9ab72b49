#include "driver/toolchain.hpp"

#include <fmt/core.h>

#include <sstream>

#include "core/paths.hpp"
#include "runtime/shared_library.hpp"

namespace migoi::driver {
namespace {

#if defined(__x86_64__)
constexpr bool is_x86 = true;
#else
constexpr bool is_x86 = false;
#endif

Arguments split_command(const std::string& text) {
    if (std::error_code ignored; fs::is_regular_file(path_of(text), ignored)) return {text};
    Arguments words;
    std::istringstream stream(text);
    for (std::string word; stream >> word;) words.push_back(word);
    return words.empty() ? Arguments{"c++"} : words;
}

std::string failure_of(const ProcessResult& compiler) {
    constexpr int last_signal = 64;
    if (compiler.status == 0) return "reported success, but its output is missing or incomplete,";
    const int signal = compiler.status - ProcessResult::signalled;
    if (signal > 0 && signal <= last_signal) return fmt::format("was ended by signal {}", signal);
    return fmt::format("ended with status {}", compiler.status);
}

Result<std::string> version_of(Arguments command) {
    command.emplace_back("--version");
    const Result<ProcessResult> answer = run_process(command);
    if (!answer) return Error{answer.error().message + "; native code needs g++ or clang++, which $CXX may name"};
    if (answer->status != 0) return compiler_error(command[0], *answer, "--version");
    return answer->output;
}

/// It is a CMake list, so `ccache;distcc` has two words.
Arguments compiler_launcher() {
    Arguments words;
    std::istringstream stream(environment_variable("CMAKE_CXX_COMPILER_LAUNCHER").value_or(""));
    for (std::string word; std::getline(stream, word, ';');) {
        if (!word.empty()) words.push_back(word);
    }
    return words;
}

bool builds_for_windows(const Toolchain& toolchain) {
    return runtime::library_extension == ".dll" || toolchain.version.find("mingw") != std::string::npos;
}

Arguments optimisation_flags(const Toolchain& toolchain, Config config, Tuning tuning) {
    if (config == Config::debug) return {"-O0", "-g", "-DMIGOI_DEBUG"};
    if (config == Config::final) return {tuning.favours_size ? "-Os" : "-O3", "-DMIGOI_FINAL"};
    if (toolchain.is_clang()) return {"-O2"};
    // g++ counts a routine's checks against inlining it. This gains most of -O3, for far less time to compile.
    return {"-O2", "--param=max-inline-insns-auto=45", "-fvect-cost-model=dynamic", "-falign-loops=32"};
}

}  // namespace

Result<fs::path> find_headers() {
    const fs::path installed = executable_path().parent_path().parent_path() / "include";
    for (const fs::path& folder : {installed, path_of(MIGOI_SOURCE_HEADERS)}) {
        if (std::error_code ignored; fs::exists(folder / "migoi/detail/module.hpp", ignored)) return folder;
    }
    return Error{"native code needs Migoi's headers, which are not in `" + text_of(installed) + "`"};
}

Result<Toolchain> find_toolchain(const std::string& compiler) {
    Result<fs::path> headers = find_headers();
    if (!headers) return headers.error();
    Arguments command = split_command(compiler.empty() ? environment_variable("CXX").value_or("") : compiler);
    Result<std::string> version = version_of(command);
    if (!version) return version.error();
    return Toolchain{std::move(command), std::move(*version), std::move(*headers), compiler_launcher()};
}

Arguments module_flags(const Toolchain& toolchain, Config config, Tuning tuning) {
    Arguments flags = optimisation_flags(toolchain, config, tuning);
    flags.insert(flags.end(), {"-std=c++20", "-fvisibility=hidden", "-ffp-contract=off", "-fno-math-errno",
                               "-I" + text_of(toolchain.headers)});
    if (config == Config::release && tuning.has_zones) flags.emplace_back("-DMIGOI_PROFILE");
    if (!builds_for_windows(toolchain)) flags.emplace_back("-fPIC");
    // Given FMA instructions, the vectoriser of g++ 12 uses them even with contraction off.
    if (is_x86) flags.emplace_back("-mno-fma");
    // A library with a GNU-unique symbol can never be unloaded.
    if (!toolchain.is_clang()) flags.emplace_back("-fno-gnu-unique");
    if (config == Config::final && tuning.uses_lto)
        flags.emplace_back(toolchain.is_clang() ? "-flto=thin" : "-flto=auto");
    return flags;
}

Arguments link_flags(const Toolchain& toolchain) {
    return builds_for_windows(toolchain) ? Arguments{"-shared", "-static"} : Arguments{"-shared"};
}

Error compiler_error(const std::string& program, const ProcessResult& result, std::string_view subject) {
    const std::string said = result.output + result.errors;
    return {fmt::format("`{}` {} on `{}`{}{}", program, failure_of(result), subject, said.empty() ? "" : ":\n", said)};
}

}  // namespace migoi::driver
