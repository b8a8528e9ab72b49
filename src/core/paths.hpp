// Paths as text, which is UTF-8 on every system. On Windows, `std::filesystem` may take text to be in a local code
// page, and throws at what it cannot convert.
#pragma once
#include <filesystem>
#include <string>
#include <string_view>

namespace migoi {

/// Text that the system cannot hold in a path gives one that names no file.
inline std::filesystem::path path_of(std::string_view text) {
    if constexpr (std::is_same_v<std::filesystem::path::value_type, char>) return text;
    std::u8string utf8(text.begin(), text.end());
    try {
        return utf8;
    } catch (const std::system_error&) {
        for (char8_t& unit : utf8) unit = unit < 0x80 ? unit : u8'?';
        return utf8;
    }
}

/// With `/` between its parts.
inline std::string text_of(const std::filesystem::path& path) {
    if constexpr (std::is_same_v<std::filesystem::path::value_type, char>) return path.generic_string();
    try {
        const std::u8string utf8 = path.generic_u8string();
        return {utf8.begin(), utf8.end()};
    } catch (const std::system_error&) {
        std::string text;
        for (const auto unit : path.native())
            text += static_cast<unsigned>(unit) < 0x80 ? static_cast<char>(unit) : '?';
        return text;
    }
}

}  // namespace migoi
