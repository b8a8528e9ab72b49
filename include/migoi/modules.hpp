// Bytecode packages, and choosing among the builds of a module.
#pragma once
#include <migoi/program.hpp>

namespace migoi {

/// Loads what `migoi build --bytecode` wrote, in this release or an earlier one. Needs `migoi::vm`.
Result<Program> load_package(std::string_view path, const Foundation& foundation = {});
/// The same, for a game that reads its own files. The bytes are used only during the call.
Result<Program> load_package_bytes(std::string_view bytes, const Foundation& foundation = {});

/// A build of a module that `load_folder` did not take.
struct PassedOver {
    std::string path;
    std::string reason;
};

/// Owns what it holds.
struct ChosenBuild {
    Program program;
    std::string path;  ///< Empty if the interpreter's program did not come from a package.
    bool is_native = false;
    std::vector<PassedOver> passed_over;  ///< Every build that would have been preferred.
};

/// Says what was taken, and then on a line each what was passed over and why.
std::string to_text(const ChosenBuild& chosen);

/// The last resort, given the path that the module's package would have. `load_package` is one.
using Interpreter = std::function<Result<Program>(std::string_view package_path, const Foundation& foundation)>;

/// Takes the first build of the module `name` that loads: the library in `final/`, `release/` or `debug/` of the
/// folder, and then what `interpreter` gives for `name.mgpack`. The error says what was wrong with each.
Result<ChosenBuild> load_folder(std::string_view folder, std::string_view name, const Foundation& foundation = {},
                                const Interpreter& interpreter = {});

}  // namespace migoi
