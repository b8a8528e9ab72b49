// The C++ text of a native module.
#pragma once
#include "compiler/compiler.hpp"
#include "compiler/cpp/generate.hpp"
#include "driver/files.hpp"

namespace migoi::driver {

struct ModuleSource {
    std::string name;
    std::vector<compiler::cpp::GeneratedFile> files;

    /// The paths of the files that are not headers.
    [[nodiscard]] std::vector<std::string> translation_units() const;
};

/// The C++ identifier nearest to the name of a file or folder, without its extension.
std::string module_name_for(const fs::path& path);

/// `compilation` has no errors, and `name` is one that `module_name_for` leaves as it is.
ModuleSource generate_module(const compiler::Compilation& compilation, const std::string& name);

/// Writes only the files whose text has changed.
Result<Done> write_module(const ModuleSource& module, const fs::path& folder);

}  // namespace migoi::driver
