// Chooses among the builds of a module.
#include <migoi/modules.hpp>

#include "core/hooks.hpp"
#include "core/out_of_memory.hpp"
#include "core/paths.hpp"
#include "runtime/shared_library.hpp"

namespace migoi {
namespace {

bool is_absent(const std::string& path) {
    std::error_code error;
    return !std::filesystem::exists(path_of(path), error) && !error;
}

std::string lines_of(const std::vector<PassedOver>& builds) {
    std::string text;
    for (const PassedOver& build : builds) {
        text += "\n  passed over " + build.path + ": ";
        for (const char c : build.reason) text += c == '\n' ? std::string("\n    ") : std::string(1, c);
    }
    return text;
}

Result<Program> interpret(const Interpreter& interpreter, const std::string& path, const Foundation& foundation) {
    if (!interpreter) return Error{"the game has no interpreter"};
    std::optional<Result<Program>> program;
    if (!hook_returns([&] { program = interpreter(path, foundation); }))
        return Error{"the game's hook threw an exception"};
    return std::move(*program);
}

Result<ChosenBuild> choose_build(std::string_view folder, std::string_view name, const Foundation& foundation,
                                 const Interpreter& interpreter) {
    const auto path_below = [&](const std::string& rest) { return text_of(path_of(folder) / path_of(rest)); };
    std::vector<PassedOver> passed_over;
    for (const char* config : {"final/", "release/", "debug/"}) {
        const std::string path = path_below(config + std::string(name) + std::string(runtime::library_extension));
        const Result<Program> program = is_absent(path) ? Error{"there is no such file"} : load(path, foundation);
        if (program) return ChosenBuild{*program, path, true, std::move(passed_over)};
        passed_over.push_back({path, program.error().message});
    }
    const std::string path = path_below(std::string(name) + ".mgpack");
    const Result<Program> program = interpret(interpreter, path, foundation);
    if (program) return ChosenBuild{*program, is_absent(path) ? "" : path, false, std::move(passed_over)};
    passed_over.push_back({path, program.error().message});
    return Error{"no build of `" + std::string(name) + "` loads" + lines_of(passed_over)};
}

}  // namespace

std::string to_text(const ChosenBuild& chosen) {
    return "took " + (chosen.path.empty() ? "the scripts" : chosen.path) + (chosen.is_native ? "" : ", interpreted") +
           lines_of(chosen.passed_over);
}

Result<ChosenBuild> load_folder(std::string_view folder, std::string_view name, const Foundation& foundation,
                                const Interpreter& interpreter) {
    return or_out_of_memory([&] { return choose_build(folder, name, foundation, interpreter); });
}

}  // namespace migoi
