// The C++ text of a native module.
#pragma once
#include "compiler/compiler.hpp"
#include "compiler/cpp/generate.hpp"
#include "driver/owned_folder.hpp"
#include "driver/templates.hpp"

namespace migoi::driver {

struct ModuleSource {
    std::string name;
    std::vector<compiler::cpp::GeneratedFile> files;

    /// They borrow from this.
    [[nodiscard]] std::vector<OwnedFile> owned_files() const;
};

inline bool is_source(const compiler::cpp::GeneratedFile& file) { return file.path.ends_with(".cpp"); }

/// One source of a module, from which it borrows.
struct TranslationUnit {
    std::vector<const compiler::cpp::GeneratedFile*> files;  ///< The source, then the headers that it reaches.
    std::uint64_t digest = 0;                                ///< Changes with the text of any of them.

    [[nodiscard]] const compiler::cpp::GeneratedFile& source() const { return *files.front(); }
};

std::vector<TranslationUnit> translation_units_of(const ModuleSource& module);

/// The C++ identifier nearest to the name of a file or folder, without its extension.
std::string module_name_for(const fs::path& path);

/// `compilation` has no errors, and `name` is one that `module_name_for` leaves as it is. `banner` is a template.
ModuleSource generate_module(const compiler::Compilation& compilation, const std::string& name,
                             std::string_view banner = default_templates().banner);

}  // namespace migoi::driver
