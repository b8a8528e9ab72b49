#ifndef _WIN32
#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <memory>
#include <ratio>

#include "driver/system.hpp"

namespace migoi::driver {
namespace {

/// A nameless file that takes a child's output. Unlike a pipe it never fills up.
class Capture {
public:
    [[nodiscard]] bool is_open() const { return file_ != nullptr; }
    [[nodiscard]] int descriptor() const { return fileno(file_.get()); }

    [[nodiscard]] std::string text() const {
        std::string text;
        std::array<char, 4096> piece{};
        std::rewind(file_.get());
        while (const std::size_t size = std::fread(piece.data(), 1, piece.size(), file_.get()))
            text.append(piece.data(), size);
        return text;
    }

private:
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{std::tmpfile(), std::fclose};
};

Result<pid_t> start_process(std::vector<std::string>& command, const Capture& output, const Capture& errors) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& argument : command) arguments.push_back(argument.data());
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t actions{};
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output.descriptor(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors.descriptor(), STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    pid_t child = 0;
    const int failure = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) return Error{"cannot run `" + command[0] + "`: " + std::generic_category().message(failure)};
    return child;
}

/// A rival may be making the same folders.
bool make_folders(const std::filesystem::path& folder) {
    const auto make = [&] { return mkdir(folder.c_str(), S_IRWXU) == 0 || errno == EEXIST; };
    return make() || (errno == ENOENT && folder.has_relative_path() && make_folders(folder.parent_path()) && make());
}

/// Many systems give each user a group, and let that write to all of the user's files.
bool lets_others_write(const struct stat& status) {
    return (status.st_mode & S_IWOTH) != 0 || ((status.st_mode & S_IWGRP) != 0 && status.st_gid != getegid());
}

}  // namespace

std::vector<std::string> start_tool(int argc, char** argv) { return {argv + (argc > 0 ? 1 : 0), argv + argc}; }

Result<ProcessResult> run_process(std::vector<std::string> command) {
    const Capture output;
    const Capture errors;
    if (!output.is_open() || !errors.is_open()) return Error{"cannot make a temporary file: " + last_system_error()};
    Result<pid_t> child = start_process(command, output, errors);
    if (!child) return child.error();
    int status = 0;
    while (waitpid(*child, &status, 0) < 0) {
        if (errno != EINTR) return Error{"cannot wait for `" + command[0] + "`: " + last_system_error()};
    }
    return ProcessResult{WIFEXITED(status) ? WEXITSTATUS(status) : ProcessResult::signalled + WTERMSIG(status),
                         output.text(), errors.text()};
}

std::optional<std::string> environment_variable(const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe)
    if (value == nullptr || *value == '\0') return std::nullopt;
    return value;
}

std::optional<std::filesystem::path> user_cache_folder() {
    if (const auto folder = environment_variable("XDG_CACHE_HOME"); folder && folder->starts_with('/')) return *folder;
    if (const auto home = environment_variable("HOME")) return std::filesystem::path(*home) / ".cache";
    return std::nullopt;
}

Result<Done> make_private_folder(const std::filesystem::path& folder) {
    struct stat link {};
    struct stat status {};
    if (!make_folders(folder) || lstat(folder.c_str(), &link) != 0 || stat(folder.c_str(), &status) != 0)
        return Error{last_system_error()};
    if (!S_ISDIR(status.st_mode)) return Error{"it is not a folder"};
    if (status.st_uid != geteuid() || (link.st_uid != geteuid() && link.st_uid != 0))
        return Error{"it belongs to another user"};
    if (lets_others_write(status)) return Error{"other users can write to it"};
    return Done{};
}

std::filesystem::path executable_path() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

FileStamp stamp_of(const std::filesystem::path& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) return {};
#ifdef __APPLE__
    const timespec written = status.st_mtimespec;
#else
    const timespec written = status.st_mtim;
#endif
    // It wraps for a time that is centuries off.
    const std::uint64_t nanoseconds =
        static_cast<std::uint64_t>(written.tv_sec) * std::nano::den + static_cast<std::uint64_t>(written.tv_nsec);
    return {static_cast<std::int64_t>(nanoseconds), static_cast<std::uint64_t>(status.st_size)};
}

double cpu_seconds() {
    timespec now{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

std::string last_system_error() { return std::generic_category().message(errno); }

}  // namespace migoi::driver
#endif
