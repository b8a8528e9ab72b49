// The size of a file that is about to be read.
#pragma once
#include <algorithm>
#include <filesystem>
#include <fstream>

namespace migoi::core {

/// As `std::filesystem::file_size`. With MinGW that may give 0 for a symbolic link, whose file would then seem empty.
inline std::uintmax_t size_of_file(const std::filesystem::path& path, std::error_code& error) {
    if (const std::uintmax_t size = std::filesystem::file_size(path, error); size != 0) return size;
    const std::streamoff end = std::ifstream(path, std::ios::binary | std::ios::ate).tellg();
    return static_cast<std::uintmax_t>(std::max<std::streamoff>(end, 0));
}

}  // namespace migoi::core
