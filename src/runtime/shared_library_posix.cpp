#ifndef _WIN32
#include <dlfcn.h>

#include "runtime/shared_library.hpp"

namespace migoi::runtime {

Result<SharedLibrary> map_library(const std::filesystem::path& path) {
    std::error_code ignored;
    void* handle = dlopen(std::filesystem::absolute(path, ignored).c_str(), RTLD_NOW | RTLD_LOCAL);
    if (handle == nullptr) return Error{dlerror()};  // NOLINT(concurrency-mt-unsafe)
    return SharedLibrary(handle, dlclose);
}

void* find_symbol(const SharedLibrary& library, const std::string& name) { return dlsym(library.get(), name.c_str()); }

}  // namespace migoi::runtime
#endif
