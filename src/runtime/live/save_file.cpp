#include "runtime/live/save_file.hpp"

#include <cerrno>
#include <fstream>

#include "core/file_size.hpp"
#include "runtime/whole_file.hpp"

namespace migoi::runtime::live {

namespace fs = std::filesystem;

Result<Done> write_save_file(const fs::path& path, std::string_view bytes) {
    return write_whole_file(path, bytes, FileKind::precious);
}

Result<std::string> read_save_file(const fs::path& path) {
    std::error_code error;
    const std::uintmax_t size = core::size_of_file(path, error);
    if (error) return Error{error.message()};
    std::string bytes(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)))
        return Error{std::generic_category().message(errno)};
    return bytes;
}

}  // namespace migoi::runtime::live
