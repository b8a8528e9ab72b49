// Text that is safe to put in C++ source.
#pragma once
#include <string>
#include <string_view>

namespace migoi::compiler::cpp {

/// The nearest identifier that is no keyword, macro or name that generated code needs.
std::string identifier(std::string_view name);

/// Whether it is spelt like the types of `migoi::lib`, and so could hide one.
bool looks_like_type(std::string_view name);

std::string pascal_case(std::string_view name);
std::string string_literal(std::string_view bytes);

/// With `_` for each character that `#include`, CMake, Make, Ninja or some file system would not take as it is.
std::string plain_path(std::string_view path);

/// With its `//`.
std::string comment(std::string_view text);

void replace_every(std::string& text, std::string_view from, std::string_view to);

}  // namespace migoi::compiler::cpp
