#include "runtime/shared_library.hpp"

#include "core/paths.hpp"
#include "runtime/binary_file.hpp"

#ifdef _WIN32
#include "core/windows.hpp"
#else
#include <dlfcn.h>
#endif

namespace migoi::runtime {

#ifdef _WIN32

static Result<SharedLibrary> map_library(const std::filesystem::path& path) {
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
    return Error{"cannot load the module: " + text_of(path) + ": " +
                 (is_foreign      ? "it is not a library for this system"
                  : lacks_another ? "a library that it needs was not found"
                                  : error.message())};
}

void* find_symbol(const SharedLibrary& library, const std::string& name) {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library.get()), name.c_str()));
}

#else

static Result<SharedLibrary> map_library(const std::filesystem::path& path) {
    std::error_code ignored;
    void* handle = dlopen(std::filesystem::absolute(path, ignored).c_str(), RTLD_NOW | RTLD_LOCAL);
    if (handle == nullptr)
        return Error{std::string("cannot load the module: ") + dlerror()};  // NOLINT(concurrency-mt-unsafe)
    return SharedLibrary(handle, dlclose);
}

void* find_symbol(const SharedLibrary& library, const std::string& name) { return dlsym(library.get(), name.c_str()); }

#endif

Result<SharedLibrary> open_library(const std::filesystem::path& path) {
    if (wholeness_of(path) != Wholeness::cut_short) return map_library(path);
    return Error{"cannot load the module: " + text_of(path) +
                 ": the file is incomplete; it is still being written, or has to be built again"};
}

}  // namespace migoi::runtime
