#ifndef _WIN32
#include <fcntl.h>
#include <pthread.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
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

bool is_named(int file, const std::filesystem::path& path) {
    struct stat opened {};
    struct stat named {};
    return fstat(file, &opened) == 0 && lstat(path.c_str(), &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

/// A writer holds a lock on its temporary file, which ends with its process.
void remove_if_abandoned(const std::filesystem::path& temporary) {
    const int file = open(temporary.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) return;
    if (flock(file, LOCK_EX | LOCK_NB) == 0 && is_named(file, temporary)) unlink(temporary.c_str());
    close(file);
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

OutputFile::~OutputFile() {
    if (!temporary_.empty()) unlink(temporary_.c_str());
    if (handle_ != closed) close(static_cast<int>(handle_));
}

std::error_code OutputFile::create_temporary(std::filesystem::path path) {
    constexpr mode_t as_umask_allows = 0666;
    remove_if_abandoned(path);
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, as_umask_allows);
    if (file < 0) return last_error();
    // Until it is locked, a rival may take it for abandoned. Where there are no locks, none does.
    if ((flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) || !is_named(file, path)) {
        close(file);
        return std::make_error_code(std::errc::file_exists);
    }
    handle_ = file;
    temporary_ = std::move(path);
    return {};
}

std::error_code OutputFile::open_device(const std::filesystem::path& path) {
    handle_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    return handle_ != closed ? std::error_code() : last_error();
}

void OutputFile::take_permissions_of(const std::filesystem::path& other) const {
    struct stat old {};
    if (stat(other.c_str(), &old) != 0) return;
    const int file = static_cast<int>(handle_);
    // Only root may give a file away, but its owner may choose the group.
    [[maybe_unused]] const bool has_group =
        fchown(file, old.st_uid, old.st_gid) == 0 || fchown(file, static_cast<uid_t>(-1), old.st_gid) == 0;
    fchmod(file, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
}

std::error_code OutputFile::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = ::write(static_cast<int>(handle_), bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return last_error();
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return {};
}

std::error_code OutputFile::flush() const {
    // The second is a file system that has no such thing.
    return fsync(static_cast<int>(handle_)) == 0 || errno == EINVAL ? std::error_code() : last_error();
}

void flush_to_disk(const std::filesystem::path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) return;
    fsync(file);
    close(file);
}

std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    return std::rename(from.c_str(), to.c_str()) == 0 ? std::error_code() : last_error();
}

}  // namespace migoi::runtime
#endif
