// The calls on the operating system that the readers of scripts and maps share. A build without those readers
// leaves this seam out, with `encoding.cpp` and `roots.cpp`.
#pragma once
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace migoi::core {

/// An absolute path with its links followed, as far as it exists. Nothing if the system cannot tell.
std::optional<std::filesystem::path> real_path(const std::filesystem::path& whole);

/// Whether it is a symbolic link or a junction. MinGW's `is_symlink` is always false.
bool is_link(const std::filesystem::path& path);

struct FolderEntry {
    std::filesystem::path path;
    bool is_folder = false;  ///< Or a link to one.
};

/// In no order. It throws when memory runs out, where the directory iterators of libstdc++ end the process.
std::vector<FolderEntry> list_folder(const std::filesystem::path& folder, std::error_code& error);

/// An encoding, as Windows numbers it and as `iconv` names it.
struct CodePage {
    unsigned number = 0;
    std::string name;
};

/// Nothing if the system lacks the encoding, or the bytes are not in it.
std::optional<std::string> utf8_from(const CodePage& page, std::string_view bytes);

}  // namespace migoi::core
