// Which front end reads a file.
#pragma once
#include <cstdint>
#include <filesystem>

#include "core/result.hpp"

namespace migoi::compiler {

enum class Notation : std::uint8_t { script, shot, bulletml };

/// Goes by the extension, in any letter case.
Result<Notation> notation_of(const std::filesystem::path& path);

/// A game's folders hold XML of many kinds. `text` is decoded.
inline bool may_be_bulletml(std::string_view text) {
    return text.find("<bulletml") != std::string_view::npos || text.find(":bulletml") != std::string_view::npos;
}

/// Changes only ASCII letters.
std::string lower_case(std::string text);

}  // namespace migoi::compiler
