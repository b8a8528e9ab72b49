// The runtime's only call on the operating system.
#pragma once
#include <filesystem>
#include <memory>

#include "core/result.hpp"

namespace migoi::runtime {

/// Unloads when the last copy goes.
using SharedLibrary = std::shared_ptr<void>;

Result<SharedLibrary> open_library(const std::filesystem::path& path);

/// Null if the library exports no such name.
void* find_symbol(const SharedLibrary& library, const std::string& name);

}  // namespace migoi::runtime
