#include "driver/cmake_project.hpp"

#include <fmt/format.h>

#include "driver/toolchain.hpp"

namespace migoi::driver {
namespace {

constexpr std::string_view banner = "# Written by `migoi generate`, which replaces it.";

constexpr std::string_view project_template = R"cmake({banner}
cmake_minimum_required(VERSION 3.20)
project({name} LANGUAGES CXX)

set(MIGOI_CONFIG {config} CACHE STRING "The configuration of the scripts: debug, release or final")
find_path(MIGOI_INCLUDE_DIR migoi/detail/module.hpp HINTS {headers} REQUIRED)

add_library({target} MODULE{sources})
target_include_directories({target} PRIVATE "${{MIGOI_INCLUDE_DIR}}")
target_compile_features({target} PRIVATE cxx_std_20)
set_target_properties({target} PROPERTIES
  OUTPUT_NAME {name} PREFIX "" CXX_EXTENSIONS OFF CXX_VISIBILITY_PRESET hidden)

{configs}else()
  message(FATAL_ERROR "MIGOI_CONFIG is debug, release or final, not ${{MIGOI_CONFIG}}")
endif()

# These flags make the module compute the same bits as the interpreter, and let it unload.
if(MSVC)
  target_compile_options({target} PRIVATE /fp:precise /utf-8)
else()
  target_compile_options({target} PRIVATE ${{optimisation}} {semantic_flags})
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options({target} PRIVATE {x86_flag})
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options({target} PRIVATE {gcc_flag})
  endif()
endif()
)cmake";

std::string cmake_string(std::string_view text) {
    std::string result = "\"";
    for (const char c : text) {
        if (std::string_view("\"\\$;").find(c) != std::string_view::npos) result += '\\';
        result += c;
    }
    return result + '"';
}

std::string config_branches(const std::string& target) {
    std::string text;
    for (const Config config : all_configs) {
        text +=
            fmt::format("{}(MIGOI_CONFIG STREQUAL \"{}\")\n  set(optimisation {})\n", text.empty() ? "if" : "elseif",
                        name_of(config), fmt::join(optimisation_flags(config), " "));
        if (!config_macro(config).empty())
            text += fmt::format("  target_compile_definitions({} PRIVATE {})\n", target, config_macro(config));
    }
    return text;
}

std::string project_text(const ModuleSource& module, Config config, const fs::path& headers) {
    // CMake keeps target names such as `all` and `clean` for itself.
    const std::string target = module.name + "_module";
    std::string sources;
    for (const std::string& path : module.translation_units()) sources += "\n  " + cmake_string(path);
    return fmt::format(project_template, fmt::arg("banner", banner), fmt::arg("name", module.name),
                       fmt::arg("target", target), fmt::arg("config", name_of(config)),
                       fmt::arg("headers", cmake_string(headers.generic_string())), fmt::arg("sources", sources),
                       fmt::arg("configs", config_branches(target)),
                       fmt::arg("semantic_flags", fmt::to_string(fmt::join(semantic_flags(), " "))),
                       fmt::arg("x86_flag", x86_flag), fmt::arg("gcc_flag", gcc_flag));
}

}  // namespace

Result<Done> write_cmake_project(const ModuleSource& module, Config config, const fs::path& folder) {
    const fs::path project = folder / "CMakeLists.txt";
    if (Result<std::string> present = read_file(project); present && !present->starts_with(banner))
        return file_error("replace", project, "Migoi did not write it; give the module a folder of its own");
    Result<fs::path> headers = find_headers();
    if (!headers) return headers.error();
    if (Result<Done> written = write_module(module, folder); !written) return written;
    return write_if_changed(project, project_text(module, config, *headers));
}

}  // namespace migoi::driver
