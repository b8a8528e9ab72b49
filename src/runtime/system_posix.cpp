#ifndef _WIN32
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "runtime/system.hpp"

namespace migoi::runtime {
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

StackBounds ask_for_stack() {
#if defined(__linux__)
    pthread_attr_t attributes{};
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {};
    void* start = nullptr;
    std::size_t size = 0;
    pthread_attr_getstack(&attributes, &start, &size);
    pthread_attr_destroy(&attributes);
    const auto low = reinterpret_cast<std::uintptr_t>(start);
    return {low, low + size};
#elif defined(__APPLE__)
    const auto high = reinterpret_cast<std::uintptr_t>(pthread_get_stackaddr_np(pthread_self()));
    return {high - pthread_get_stacksize_np(pthread_self()), high};
#else
    return {};
#endif
}

}  // namespace

StackBounds thread_stack() {
    thread_local const StackBounds bounds = ask_for_stack();
    return bounds;
}

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    madvise(memory, bytes, MADV_HUGEPAGE);
#endif
}

std::error_code write_new_file(const std::filesystem::path& path, std::string_view bytes) {
    std::FILE* file = std::fopen(path.c_str(), "wbx");
    if (file == nullptr) return last_error();
    const bool is_written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
                            std::fflush(file) == 0 && fsync(fileno(file)) == 0;
    std::error_code error = is_written ? std::error_code() : last_error();
    if (std::fclose(file) != 0 && !error) error = last_error();
    if (error) unlink(path.c_str());
    return error;
}

std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    return std::rename(from.c_str(), to.c_str()) == 0 ? std::error_code() : last_error();
}

}  // namespace migoi::runtime
#endif
