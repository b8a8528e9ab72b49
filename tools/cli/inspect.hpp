#pragma once
#include <filesystem>
#include <vector>

#include "core/result.hpp"

namespace migoi::cli {

/// Lists one save, or the differences between two.
Result<std::string> inspect(const std::vector<std::filesystem::path>& paths, bool as_json);

}  // namespace migoi::cli
