#ifdef _WIN32
#include <algorithm>
#include <string>

#include "core/windows.hpp"
#include "runtime/system.hpp"

namespace migoi::runtime {
namespace {

namespace fs = std::filesystem;
using windows::last_error;

HANDLE handle_of(std::intptr_t number) { return reinterpret_cast<HANDLE>(number); }

std::error_code move_over(const fs::path& from, const fs::path& to) {
    return MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) != 0 ? std::error_code() : last_error();
}

bool is_in_use(std::error_code error) {
    return error.value() == ERROR_ACCESS_DENIED || error.value() == ERROR_SHARING_VIOLATION;
}

/// A loaded library cannot be removed, but it can be renamed. Its file stays until a later call takes the name again.
bool replace_loaded_library(const fs::path& from, const fs::path& to) {
    constexpr int most_loaded_versions = 100;
    for (int number = 1; number <= most_loaded_versions; ++number) {
        const fs::path aside = fs::path(to) += L"." + std::to_wstring(number) + L".migoi-old";
        if (move_over(to, aside)) continue;
        if (!move_over(from, to)) return true;
        move_over(aside, to);
        break;
    }
    return false;
}

}  // namespace

StackBounds thread_stack() {
    // The lowest pages never hold frames: they guard the stack, and run the handler of an overflow.
    constexpr std::uintptr_t guard_bytes = 20 * 1024;
    ULONG_PTR low = 0;
    ULONG_PTR high = 0;
    GetCurrentThreadStackLimits(&low, &high);  // It follows `SwitchToFiber`.
    return {low + guard_bytes, high};
}

/// Windows gives them only to processes with a privilege that games do not have.
void prefer_huge_pages(void* /*memory*/, std::size_t /*bytes*/) {}

OutputFile::~OutputFile() {
    if (!temporary_.empty()) DeleteFileW(temporary_.c_str());
    if (handle_ != closed) CloseHandle(handle_of(handle_));
}

std::error_code OutputFile::create_temporary(fs::path path) {
    // Nobody else can open it for writing, but it can be renamed while it is open.
    handle_ =
        reinterpret_cast<std::intptr_t>(CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE,
                                                    nullptr, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr));
    if (handle_ != closed) {
        temporary_ = std::move(path);
        return {};
    }
    const std::error_code error = last_error();
    // A file that is being deleted denies access, as a folder does that may not be written to.
    const bool is_taken = error.value() == ERROR_SHARING_VIOLATION ||
                          (is_in_use(error) && (GetFileAttributesW(path.c_str()) != INVALID_FILE_ATTRIBUTES ||
                                                last_error().value() != ERROR_FILE_NOT_FOUND));
    return is_taken ? std::make_error_code(std::errc::file_exists) : error;
}

std::error_code OutputFile::open_device(const fs::path& path) {
    handle_ = reinterpret_cast<std::intptr_t>(CreateFileW(
        path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, OPEN_EXISTING, 0, nullptr));
    return handle_ != closed ? std::error_code() : last_error();
}

/// A file inherits them from its folder.
void OutputFile::take_permissions_of(const fs::path& /*other*/) const {}

std::error_code OutputFile::write(std::string_view bytes) const {
    constexpr std::size_t largest_piece = 1 << 24;
    while (!bytes.empty()) {
        DWORD written = 0;
        const auto size = static_cast<DWORD>(std::min(bytes.size(), largest_piece));
        if (WriteFile(handle_of(handle_), bytes.data(), size, &written, nullptr) == 0) return last_error();
        bytes.remove_prefix(written);
    }
    return {};
}

std::error_code OutputFile::flush() const {
    return FlushFileBuffers(handle_of(handle_)) != 0 ? std::error_code() : last_error();
}

/// A folder cannot be opened like this, and its names are in the file system's journal.
void flush_to_disk(const fs::path& path) {
    const windows::Handle file =
        windows::own(CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr));
    if (file) FlushFileBuffers(file.get());
}

std::error_code replace_file(const fs::path& from, const fs::path& to) {
    // Virus scanners and indexers hold a new file open for a moment.
    constexpr DWORD longest_pause_in_ms = 256;
    std::error_code error = move_over(from, to);
    if (is_in_use(error) && _wcsicmp(to.extension().c_str(), L".dll") == 0 && replace_loaded_library(from, to))
        return {};
    for (DWORD pause = 1; is_in_use(error) && pause <= longest_pause_in_ms; pause *= 2) {
        Sleep(pause);
        error = move_over(from, to);
    }
    return error;
}

}  // namespace migoi::runtime
#endif
