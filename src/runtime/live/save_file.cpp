#include "runtime/live/save_file.hpp"

#include <cerrno>
#include <chrono>
#include <fstream>

#include "core/paths.hpp"
#include "runtime/system.hpp"

namespace migoi::runtime::live {
namespace {

namespace fs = std::filesystem;

std::error_code replace(const fs::path& path, std::string_view bytes) {
    fs::path temporary = path;
    temporary += "." + std::to_string(std::chrono::system_clock::now().time_since_epoch().count()) + ".tmp";
    if (const std::error_code error = write_new_file(temporary, bytes)) return error;
    const std::error_code error = replace_file(temporary, path);
    std::error_code ignored;
    if (error) fs::remove(temporary, ignored);
    return error;
}

}  // namespace

Result<Done> write_save_file(const fs::path& path, std::string_view bytes) {
    const auto failure = [&](const std::string& reason) {
        return Error{"cannot write `" + text_of(path) + "`: " + reason};
    };
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (fs::exists(status) && !fs::is_regular_file(status))
        return failure(fs::is_directory(status) ? "it is a folder" : "it is not a regular file");
    // Through a link, so that the link stays one.
    const fs::path target = fs::weakly_canonical(path, error);
    if (!error) error = replace(target, bytes);
    if (error) return failure(error.message());
    return Done{};
}

Result<std::string> read_save_file(const fs::path& path) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) return Error{error.message()};
    std::string bytes(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)))
        return Error{std::generic_category().message(errno)};
    return bytes;
}

}  // namespace migoi::runtime::live
