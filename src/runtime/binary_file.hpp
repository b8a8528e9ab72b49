// Tells whether a compiler's output is all there. The system maps a library without looking, and the game would crash
// on the first page that is missing.
#pragma once
#include <cstdint>
#include <filesystem>

namespace migoi::runtime {

enum class Wholeness : std::uint8_t {
    whole,
    cut_short,  ///< It ends before its headers say, or its last tables are still zeros.
    unknown,    ///< It cannot be read, or is neither a 64-bit ELF file nor a Windows library.
};

Wholeness wholeness_of(const std::filesystem::path& binary);

}  // namespace migoi::runtime
