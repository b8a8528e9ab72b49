#include "runtime/live/save_file.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <fstream>

namespace migoi::runtime::live {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
std::FILE* create_new(const fs::path& path) { return _wfopen(path.c_str(), L"wbx"); }
bool flush_to_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }
#else
std::FILE* create_new(const fs::path& path) { return std::fopen(path.c_str(), "wbx"); }
bool flush_to_disk(std::FILE* file) { return fsync(fileno(file)) == 0; }
#endif

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_and_close(std::FILE* file, std::string_view bytes) {
    const bool is_written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
                            std::fflush(file) == 0 && flush_to_disk(file);
    const std::error_code error = is_written ? std::error_code() : last_error();
    return std::fclose(file) == 0 || error ? error : last_error();
}

std::error_code replace(const fs::path& path, std::string_view bytes) {
    fs::path temporary = path;
    temporary += "." + std::to_string(std::chrono::system_clock::now().time_since_epoch().count()) + ".tmp";
    std::FILE* file = create_new(temporary);
    if (file == nullptr) return last_error();
    std::error_code error = write_and_close(file, bytes);
    if (!error) fs::rename(temporary, path, error);
    std::error_code ignored;
    if (error) fs::remove(temporary, ignored);
    return error;
}

}  // namespace

Result<Done> write_save_file(const fs::path& path, std::string_view bytes) {
    const auto failure = [&](const std::string& reason) {
        return Error{"cannot write `" + path.generic_string() + "`: " + reason};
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
        return Error{last_error().message()};
    return bytes;
}

}  // namespace migoi::runtime::live
