#ifndef _WIN32
#include <dirent.h>
#include <iconv.h>

#include <cerrno>
#include <memory>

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

std::vector<FolderEntry> list_folder(const std::filesystem::path& folder, std::error_code& error) {
    std::vector<FolderEntry> entries;
    const std::unique_ptr<DIR, void (*)(DIR*)> listing(opendir(folder.c_str()), [](DIR* open) { closedir(open); });
    while (listing != nullptr) {
        errno = 0;
        const dirent* entry = readdir(listing.get());  // NOLINT(concurrency-mt-unsafe): the stream is this call's own.
        if (entry == nullptr) break;
        const std::string_view name = entry->d_name;
        if (name == "." || name == "..") continue;
        std::filesystem::path path = folder / name;
        std::error_code ignored;
        const bool is_folder =
            entry->d_type == DT_DIR || (entry->d_type != DT_REG && std::filesystem::is_directory(path, ignored));
        entries.push_back({std::move(path), is_folder});
    }
    error.assign(errno, std::generic_category());
    return entries;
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
