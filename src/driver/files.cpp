#include "driver/files.hpp"

#include <fmt/core.h>

#include <fstream>
#include <thread>

#include "core/paths.hpp"
#include "driver/system.hpp"
#include "runtime/system.hpp"

namespace migoi::driver {
namespace {

constexpr std::uintmax_t largest_file_in_mib = 1024;

}  // namespace

Error file_error(std::string_view verb, const fs::path& path, std::string_view reason) {
    return {fmt::format("cannot {} `{}`: {}", verb, text_of(path), reason)};
}

Result<std::string> read_file(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) return file_error("read", path, error.message());
    if (!fs::is_regular_file(status))
        return file_error("read", path, fs::is_directory(status) ? "it is a folder" : "it is not a regular file");
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) return file_error("read", path, error.message());
    if (size > largest_file_in_mib << 20)
        return file_error("read", path, fmt::format("it is larger than {} MiB", largest_file_in_mib));

    std::string bytes(size, '\0');
    std::ifstream file(path, std::ios::binary);
    if (!file) return file_error("read", path, last_system_error());
    file.read(bytes.data(), static_cast<std::streamsize>(size));
    if (file.bad()) return file_error("read", path, last_system_error());
    bytes.resize(static_cast<std::size_t>(file.gcount()));
    return bytes;
}

Result<Done> write_if_changed(const fs::path& path, std::string_view bytes) {
    if (Result<std::string> present = read_file(path); present && *present == bytes) return Done{};
    std::error_code error;
    if (const fs::file_status status = fs::status(path, error); fs::exists(status) && !fs::is_regular_file(status))
        return file_error("write", path, fs::is_directory(status) ? "it is a folder" : "it is not a regular file");
    error.clear();
    if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
    if (error) return file_error("make the folder", path.parent_path(), error.message());

    const fs::path temporary = temporary_beside(path);
    std::ofstream file(temporary, std::ios::binary);
    file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    file.close();
    if (file) return move_into_place(temporary, path);
    const Error failure = file_error("write", path, last_system_error());
    fs::remove(temporary, error);
    return failure;
}

fs::path temporary_beside(const fs::path& path) {
    const std::size_t thread = std::hash<std::thread::id>{}(std::this_thread::get_id());
    return path.parent_path() / fmt::format(".migoi-{}-{:x}.tmp", process_id(), thread);
}

Result<Done> move_into_place(const fs::path& temporary, const fs::path& path) {
    std::error_code error = runtime::replace_file(temporary, path);
    if (!error) return Done{};
    const Error failure = file_error("write", path, error.message());
    fs::remove(temporary, error);
    return failure;
}

}  // namespace migoi::driver
