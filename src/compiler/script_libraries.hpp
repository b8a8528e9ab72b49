// The scripts of library/, which are built into the compiler.
#pragma once
#include <span>
#include <string_view>

namespace migoi::compiler {

struct ScriptLibrary {
    std::string_view import_path;  ///< Such as `migoi/tiled`.
    std::string_view text;
};

std::span<const ScriptLibrary> script_libraries();

/// The import path of the library that has this public name, or else empty.
std::string_view library_that_declares(std::string_view name);

/// Such a path is never looked for among the files. It need not name a library that exists.
constexpr bool is_library_path(std::string_view import_path) {
    return import_path.starts_with("migoi/") && import_path.find('.') == std::string_view::npos;
}

}  // namespace migoi::compiler
