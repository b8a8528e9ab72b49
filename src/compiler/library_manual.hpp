#pragma once
#include <span>
#include <string_view>

namespace migoi::compiler {

/// The lines of docs/library.md.
std::span<const std::string_view> library_manual();

}  // namespace migoi::compiler
