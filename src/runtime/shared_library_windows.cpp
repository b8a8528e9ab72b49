#ifdef _WIN32
#include "core/paths.hpp"
#include "core/windows.hpp"
#include "runtime/shared_library.hpp"

namespace migoi::runtime {

Result<SharedLibrary> map_library(const std::filesystem::path& path) {
    std::error_code ignored;
    std::filesystem::path whole = std::filesystem::absolute(path, ignored).make_preferred();
    if (!whole.has_extension()) whole += L".";  // Or else Windows adds `.dll`.
    // A damaged library gives an error here, not a dialogue. What a library needs may lie beside it.
    DWORD mode = 0;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
    const HMODULE module = LoadLibraryExW(whole.c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
    const std::error_code error = windows::last_error();
    SetThreadErrorMode(mode, nullptr);
    if (module != nullptr) return SharedLibrary(module, FreeLibrary);
    const bool is_foreign = error.value() == ERROR_BAD_EXE_FORMAT;
    const bool lacks_another = error.value() == ERROR_MOD_NOT_FOUND && std::filesystem::exists(path, ignored);
    return Error{text_of(path) + ": " +
                 (is_foreign      ? "it is not a library for this system"
                  : lacks_another ? "a library that it needs was not found"
                                  : error.message())};
}

void* find_symbol(const SharedLibrary& library, const std::string& name) {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library.get()), name.c_str()));
}

}  // namespace migoi::runtime
#endif
