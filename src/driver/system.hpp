// The driver's only calls on the operating system.
#pragma once
#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "core/result.hpp"

namespace migoi::driver {

struct ProcessResult {
    static constexpr int signalled = 128;

    int status = 0;  ///< `signalled` plus the signal's number, if one ended it.
    std::string output;
    std::string errors;
};

/// Gives `main`'s arguments in UTF-8, without the program's name, and makes the standard streams pass bytes unchanged.
std::vector<std::string> start_tool(int argc, char** argv);

/// Looks for `command[0]` on the PATH and runs it to its end, without a shell and without input.
Result<ProcessResult> run_process(std::vector<std::string> command);

/// Nothing if the variable is unset or empty.
std::optional<std::string> environment_variable(const char* name);

/// Where the user's programs keep their caches, if the user has such a place.
std::optional<std::filesystem::path> user_cache_folder();

/// Makes a folder, and those on the way, that only this user can enter. One that is there stays as it is, but is
/// refused if it, or a link in its place, is someone else's, or if others can write to it. On Windows a new folder has
/// the rights of the one around it, and none is refused.
Result<Done> make_private_folder(const std::filesystem::path& folder);

/// Empty if the system does not say.
std::filesystem::path executable_path();

/// What tells that a file has changed. The defaults are those of a missing one.
struct FileStamp {
    std::int64_t write_time = INT64_MIN;  ///< In the system's finest unit.
    std::uint64_t size = 0;

    friend bool operator==(FileStamp, FileStamp) = default;
};

FileStamp stamp_of(const std::filesystem::path& path);

inline std::int64_t write_time(const std::filesystem::path& path) { return stamp_of(path).write_time; }

/// The processor time that this process has used.
double cpu_seconds();

/// Why the last call of the standard library on a file failed.
std::string last_system_error();

}  // namespace migoi::driver
