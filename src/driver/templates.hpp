// The texts that a team may replace: the banner of each generated file, and the project.
#pragma once
#include <map>
#include <vector>

#include "driver/files.hpp"

namespace migoi::driver {

struct Templates {
    std::string banner;
    std::string project;
    std::vector<fs::path> files;  ///< Those that were looked for.
};

Templates default_templates();

/// `banner.txt` and `CMakeLists.txt.in` from the folder, which must have at least one, and the default for the other.
/// Refuses a word between `@` signs that means nothing there.
Result<Templates> read_templates(const fs::path& folder);

/// Replaces each `@WORD@` that `values` has.
std::string fill(std::string_view text, const std::map<std::string_view, std::string>& values);

/// What every generated project includes as `migoi-options.cmake`.
std::string_view cmake_options_text();

}  // namespace migoi::driver
