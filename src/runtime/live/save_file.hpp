#pragma once
#include <filesystem>
#include <string_view>

#include "core/result.hpp"

namespace migoi::runtime::live {

/// Replaces the file in one step, once the new bytes are on the disk. A failure or a crash leaves the old one whole.
Result<Done> write_save_file(const std::filesystem::path& path, std::string_view bytes);

/// The error does not name the file.
Result<std::string> read_save_file(const std::filesystem::path& path);

}  // namespace migoi::runtime::live
