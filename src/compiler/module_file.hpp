// Reads `migoi.module` files, which make a folder of scripts a base or an add-on.
#pragma once
#include "compiler/compiler.hpp"

namespace migoi::compiler {

inline constexpr std::string_view module_file_name = "migoi.module";

struct ModuleSources {
    core::ModuleInfo info;
    std::filesystem::path folder;
    std::vector<std::filesystem::path> files;
};

/// Every base before the modules that extend it, and last the module of `inputs` itself. Empty after an error.
std::vector<ModuleSources> find_modules(const Inputs& inputs, Sources& sources, Diagnostics& diagnostics);

}  // namespace migoi::compiler
