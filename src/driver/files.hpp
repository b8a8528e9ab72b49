// Whole files, read and written with errors that name them.
#pragma once
#include <filesystem>
#include <string_view>

#include "core/result.hpp"

namespace migoi::driver {

namespace fs = std::filesystem;

/// `cannot <verb> <path>: <reason>`
Error file_error(std::string_view verb, const fs::path& path, std::string_view reason);

/// Refuses what is no regular file, since a pipe or a device may never end.
Result<std::string> read_file(const fs::path& path);

/// For a file that Migoi can make again. Makes the folders on the way. Leaves a file alone that holds these bytes;
/// otherwise replaces it in one step, so that readers, and processes that have it loaded, never see a part.
Result<Done> write_if_changed(const fs::path& path, std::string_view bytes);

/// The same for a file that the user has named or written. See `runtime::FileKind::precious`.
Result<Done> write_users_file(const fs::path& path, std::string_view bytes);

/// The same with the bytes of another file, which may be larger than `read_file` takes.
Result<Done> copy_to_users_file(const fs::path& source, const fs::path& path);

/// Finds out before long work whether `write_users_file` will be refused. It leaves nothing behind.
Result<Done> check_writable(const fs::path& path);

/// A name beside `path` for another program to write to, which no other process or thread is given.
fs::path temporary_beside(const fs::path& path);

/// Gives `path` the file `temporary` once that is on the disk. `temporary` is gone afterwards even on failure.
Result<Done> move_into_place(const fs::path& temporary, const fs::path& path);

}  // namespace migoi::driver
