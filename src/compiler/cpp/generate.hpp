// Writes a program as C++.
#pragma once
#include "core/description.hpp"

namespace migoi::compiler::ir {
struct Program;
}

namespace migoi::compiler::cpp {

struct GeneratedFile {
    std::string path;  ///< Relative, with forward slashes.
    std::string text;
    std::string script;                 ///< The path of the script that it comes from. Empty for `module.cpp`.
    std::vector<std::string> includes;  ///< The generated files that it includes itself.
};

/// In a banner, this stands for what the file was generated from.
inline constexpr std::string_view banner_source = "@SOURCE@";

/// The headers and sources of the module `name`, a C++ identifier, each after those that it includes. They build in
/// every configuration, one by one or included in one file, also together with those of other modules. Each begins with
/// the lines of `banner` as comments.
std::vector<GeneratedFile> generate(const ir::Program& program, const core::Description& description,
                                    const std::string& name, std::string_view banner);

}  // namespace migoi::compiler::cpp
