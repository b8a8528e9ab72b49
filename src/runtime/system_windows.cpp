#ifdef _WIN32
#include <algorithm>
#include <string>

#include "runtime/system.hpp"
#include "runtime/windows.hpp"

namespace migoi::runtime {
namespace {

namespace fs = std::filesystem;
using windows::last_error;

std::error_code write_all(HANDLE file, std::string_view bytes) {
    constexpr std::size_t largest_piece = 1 << 24;
    while (!bytes.empty()) {
        DWORD written = 0;
        const auto size = static_cast<DWORD>(std::min(bytes.size(), largest_piece));
        if (WriteFile(file, bytes.data(), size, &written, nullptr) == 0) return last_error();
        bytes.remove_prefix(written);
    }
    return FlushFileBuffers(file) != 0 ? std::error_code() : last_error();
}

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

std::error_code write_new_file(const fs::path& path, std::string_view bytes) {
    windows::Handle file =
        windows::own(CreateFileW(path.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr));
    if (!file) return last_error();
    const std::error_code error = write_all(file.get(), bytes);
    file.reset();
    if (error) DeleteFileW(path.c_str());
    return error;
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
