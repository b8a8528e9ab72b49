// Preloaded into the tool by disk_test.py. It numbers the calls that write, flush or rename a file, and lists them on
// standard error. From the call `$DISK_FULL_AT` on the disk is full, and in the call `$DISK_KILL_AT` the process dies.
// Either way, a write gets halfway.
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace {

long calls = 0;

long setting(const char* name) {
    const char* text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe)
    return text != nullptr ? std::strtol(text, nullptr, 10) : 0;
}

bool is_on_disk(int file) {
    struct stat status {};
    return file > STDERR_FILENO && fstat(file, &status) == 0 && S_ISREG(status.st_mode);
}

/// False if the call is to fail.
template <class Half>
bool goes_well(const char* call, Half do_half) {
    std::fprintf(stderr, "disk: %s\n", call);
    const long full_at = setting("DISK_FULL_AT");
    const long kill_at = setting("DISK_KILL_AT");
    ++calls;
    if (calls == full_at || calls == kill_at) do_half();
    if (calls == kill_at) std::raise(SIGKILL);
    if (full_at == 0 || calls < full_at) return true;
    errno = ENOSPC;
    return false;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
#pragma GCC visibility push(default)
extern "C" {

ssize_t write(int file, const void* bytes, size_t size) {
    if (is_on_disk(file) && !goes_well("write", [&] { syscall(SYS_write, file, bytes, size / 2); })) return -1;
    return syscall(SYS_write, file, bytes, size);
}

ssize_t writev(int file, const iovec* pieces, int count) {
    if (is_on_disk(file) && !goes_well("write", [] {})) return -1;
    return syscall(SYS_writev, file, pieces, count);
}

/// Nothing here has to outlast a power cut, so it saves the time.
int fsync(int file) {
    return !is_on_disk(file) || goes_well("flush", [] {}) ? 0 : -1;
}

int rename(const char* from, const char* to) noexcept {
    return goes_well("rename", [] {}) ? renameat(AT_FDCWD, from, AT_FDCWD, to) : -1;
}
}
#pragma GCC visibility pop
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
