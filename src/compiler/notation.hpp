// Which front end reads a file.
#pragma once
#include <cstdint>
#include <filesystem>

#include "core/result.hpp"

namespace migoi::compiler {

enum class Notation : std::uint8_t { script, shot, bulletml };

/// Goes by the extension, in any letter case.
Result<Notation> notation_of(const std::filesystem::path& path);

/// Changes only ASCII letters.
std::string lower_case(std::string text);

}  // namespace migoi::compiler
