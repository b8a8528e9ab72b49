#ifdef _WIN32
#include <climits>

#include <migoi/detail/text.hpp>

#include "core/system.hpp"
#include "core/windows.hpp"

namespace migoi::core {
namespace {

namespace fs = std::filesystem;

/// Opens a file or a folder only to ask about it, which no other process prevents.
windows::Handle look_at(const fs::path& path, DWORD flags = 0) {
    constexpr DWORD shared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    return windows::own(
        CreateFileW(path.c_str(), 0, shared, nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags, nullptr));
}

/// Empty if the system does not say. MinGW's `canonical` follows neither links nor junctions.
fs::path final_path(const windows::Handle& file) {
    std::wstring name(GetFinalPathNameByHandleW(file.get(), nullptr, 0, VOLUME_NAME_DOS) + 1, L'\0');
    const DWORD size =
        GetFinalPathNameByHandleW(file.get(), name.data(), static_cast<DWORD>(name.size()), VOLUME_NAME_DOS);
    name.resize(size < name.size() ? size : 0);
    constexpr std::wstring_view network = LR"(\\?\UNC\)";
    constexpr std::wstring_view local = LR"(\\?\)";
    if (name.starts_with(network)) return LR"(\\)" + name.substr(network.size());
    return name.starts_with(local) ? name.substr(local.size()) : name;
}

}  // namespace

std::optional<fs::path> real_path(const fs::path& whole) {
    fs::path missing;
    for (fs::path path = whole;; path = path.parent_path()) {
        if (const windows::Handle file = look_at(path)) {
            const fs::path real = final_path(file);
            if (real.empty()) return whole;
            return missing.empty() ? real : real / missing;
        }
        if (!path.has_relative_path()) return std::nullopt;
        missing = missing.empty() ? path.filename() : path.filename() / missing;
    }
}

bool is_link(const fs::path& path) {
    const windows::Handle file = look_at(path, FILE_FLAG_OPEN_REPARSE_POINT);
    FILE_ATTRIBUTE_TAG_INFO facts{};
    if (!file || GetFileInformationByHandleEx(file.get(), FileAttributeTagInfo, &facts, sizeof facts) == 0)
        return false;
    // A file that is kept in the cloud is a reparse point too, but stands for no other name.
    return (facts.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
           IsReparseTagNameSurrogate(facts.ReparseTag) != 0;
}

std::vector<FolderEntry> list_folder(const fs::path& folder, std::error_code& error) {
    std::vector<FolderEntry> entries;
    std::error_code ignored;
    for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error))
        entries.push_back({at->path(), at->is_directory(ignored)});
    return entries;
}

std::optional<std::string> utf8_from(const CodePage& page, std::string_view bytes) {
    if (bytes.size() > INT_MAX) return std::nullopt;
    std::wstring units(bytes.size(), L'\0');
    const int size = static_cast<int>(bytes.size());
    const int count = MultiByteToWideChar(page.number, MB_ERR_INVALID_CHARS, bytes.data(), size, units.data(), size);
    if (count == 0) return std::nullopt;
    return detail::from_utf16(
        {reinterpret_cast<const char*>(units.data()), static_cast<std::size_t>(count) * sizeof(wchar_t)}, false);
}

}  // namespace migoi::core
#endif
