#ifndef _WIN32
#include <iconv.h>

#include "core/system.hpp"

namespace migoi::core {

std::optional<std::filesystem::path> real_path(const std::filesystem::path& whole) {
    std::error_code error;
    std::filesystem::path real = std::filesystem::weakly_canonical(whole, error);
    if (error) return std::nullopt;
    return real;
}

bool is_link(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_symlink(path, ignored);
}

std::optional<std::string> utf8_from(const CodePage& page, std::string_view bytes) {
    constexpr std::size_t most_growth = 3;
    std::string text(bytes.size() * most_growth, '\0');
    iconv_t converter = iconv_open("UTF-8", page.name.c_str());
    if (converter == reinterpret_cast<iconv_t>(-1)) return std::nullopt;
    char* in = const_cast<char*>(bytes.data());
    char* out = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    iconv(converter, &in, &unread, &out, &room);
    // Some converters hold the last letter back, in case an accent follows.
    iconv(converter, nullptr, nullptr, &out, &room);
    iconv_close(converter);
    if (unread != 0) return std::nullopt;
    text.resize(text.size() - room);
    return text;
}

}  // namespace migoi::core
#endif
