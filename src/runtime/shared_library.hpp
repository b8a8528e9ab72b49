// The runtime's calls on the operating system that load native modules.
#pragma once
#include <filesystem>
#include <memory>

#include "core/result.hpp"

namespace migoi::runtime {

#ifdef _WIN32
inline constexpr std::string_view library_extension = ".dll";
#else
inline constexpr std::string_view library_extension = ".so";
#endif

/// Unloads when the last copy goes.
using SharedLibrary = std::shared_ptr<void>;

/// Refuses a file that is cut short, which would crash the game.
Result<SharedLibrary> open_library(const std::filesystem::path& path);

/// The system's part of `open_library`. An error names the file, and then the cause.
Result<SharedLibrary> map_library(const std::filesystem::path& path);

/// Null if the library exports no such name.
void* find_symbol(const SharedLibrary& library, const std::string& name);

}  // namespace migoi::runtime
