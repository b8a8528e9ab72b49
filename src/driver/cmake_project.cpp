#include "driver/cmake_project.hpp"

#include <algorithm>
#include <sstream>

#include "core/paths.hpp"

namespace migoi::driver {
namespace {

std::string cmake_string(std::string_view text) {
    std::string result = "\"";
    for (const char c : text) {
        if (std::string_view("\"\\$;").find(c) != std::string_view::npos) result += '\\';
        result += c;
    }
    return result + '"';
}

/// Without a final line break.
std::string cmake_comment(const std::string& text) {
    std::string comment;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);)
        comment += (comment.empty() ? "#" : "\n#") + (line.empty() ? "" : " " + line);
    return comment;
}

std::string source_list(const ModuleSource& module) {
    std::vector<std::string> paths;
    for (const compiler::cpp::GeneratedFile& file : module.files) {
        if (is_source(file)) paths.push_back(file.path);
    }
    std::ranges::sort(paths);
    std::string list;
    for (const std::string& path : paths) list += "\n  " + cmake_string(path);
    return list;
}

}  // namespace

Result<Done> write_cmake_project(const ModuleSource& module, Config config, Tuning tuning, const Templates& templates,
                                 const fs::path& folder) {
    const Result<fs::path> headers = find_headers();
    if (!headers) return headers.error();
    const std::string banner =
        cmake_comment(fill(templates.banner, {{"@NAME@", module.name}, {"@SOURCE@", "all of the module's scripts"}}));
    const std::string project = fill(templates.project, {{"@BANNER@", banner},
                                                         {"@NAME@", module.name},
                                                         {"@CONFIG@", std::string(name_of(config))},
                                                         {"@OPTIMIZE@", tuning.favours_size ? "size" : "speed"},
                                                         {"@LTO@", tuning.uses_lto ? "ON" : "OFF"},
                                                         {"@HEADERS@", cmake_string(text_of(*headers))},
                                                         {"@SOURCES@", source_list(module)}});
    const std::string options = banner + "\n" + std::string(cmake_options_text());
    std::vector<OwnedFile> files = module.owned_files();
    files.insert(files.end(), {{"CMakeLists.txt", project}, {"migoi-options.cmake", options}});
    return write_owned_files(folder, files);
}

}  // namespace migoi::driver
