#include "driver/files.hpp"

#include <fmt/core.h>

#include <fstream>
#include <random>

#include "core/file_size.hpp"
#include "core/paths.hpp"
#include "driver/system.hpp"
#include "runtime/whole_file.hpp"

namespace migoi::driver {
namespace {

constexpr std::uintmax_t largest_file_in_mib = 1024;

/// Reads a file of any size, a piece at a time.
class PieceReader {
public:
    explicit PieceReader(const fs::path& path) : path_(path), file_(path, std::ios::binary) {}

    /// Empty at the end. The piece lasts until the next call.
    Result<std::string_view> next() {
        file_.read(piece_.data(), static_cast<std::streamsize>(piece_.size()));
        if (!file_.is_open() || file_.bad()) return file_error("read", path_, last_system_error());
        return std::string_view(piece_).substr(0, static_cast<std::size_t>(file_.gcount()));
    }

private:
    const fs::path& path_;
    std::string piece_ = std::string(std::size_t{1} << 20, '\0');
    std::ifstream file_;
};

bool hold_same_bytes(const fs::path& one, const fs::path& other) {
    if (std::error_code ignored; !fs::is_regular_file(one, ignored) || !fs::is_regular_file(other, ignored))
        return false;
    PieceReader first(one);
    PieceReader second(other);
    while (true) {
        const Result<std::string_view> piece = first.next();
        const Result<std::string_view> match = second.next();
        if (!piece || !match || *piece != *match) return false;
        if (piece->empty()) return true;
    }
}

Result<Done> make_folders_to(const fs::path& path) {
    std::error_code error;
    if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
    if (error) return file_error("make the folder", path.parent_path(), error.message());
    return Done{};
}

Result<Done> update_file(const fs::path& path, std::string_view bytes, runtime::FileKind kind) {
    if (Result<std::string> present = read_file(path); present && *present == bytes) return Done{};
    const Result<Done> made = make_folders_to(path);
    return made ? runtime::write_whole_file(path, bytes, kind) : made;
}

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
    const std::uintmax_t size = core::size_of_file(path, error);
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
    return update_file(path, bytes, runtime::FileKind::derived);
}

Result<Done> write_users_file(const fs::path& path, std::string_view bytes) {
    return update_file(path, bytes, runtime::FileKind::precious);
}

Result<Done> copy_to_users_file(const fs::path& source, const fs::path& path) {
    if (hold_same_bytes(source, path)) return Done{};
    if (Result<Done> made = make_folders_to(path); !made) return made;
    Result<runtime::Draft> draft = runtime::Draft::of(path, runtime::FileKind::precious);
    if (!draft) return draft.error();
    for (PieceReader reader(source);;) {
        const Result<std::string_view> piece = reader.next();
        if (!piece) return piece.error();
        if (piece->empty()) return draft->commit();
        if (Result<Done> written = draft->append(*piece); !written) return written;
    }
}

Result<Done> check_writable(const fs::path& path) {
    const auto lacks_folder = [](const fs::path& entry) {
        std::error_code ignored;
        return entry.has_parent_path() && entry.has_relative_path() && !fs::exists(entry.parent_path(), ignored);
    };
    fs::path first_to_make = path;
    while (lacks_folder(first_to_make)) first_to_make = first_to_make.parent_path();
    const Result<runtime::Draft> trial = runtime::Draft::of(first_to_make, runtime::FileKind::precious);
    if (!trial) return trial.error();
    return Done{};
}

fs::path temporary_beside(const fs::path& path) {
    // Containers may share a cache, and have the same process ids.
    std::random_device random;
    return path.parent_path() / fmt::format(".migoi-{:08x}{:08x}.tmp", random(), random());
}

Result<Done> move_into_place(const fs::path& temporary, const fs::path& path) {
    runtime::flush_to_disk(temporary);
    std::error_code error = runtime::replace_file(temporary, path);
    if (!error) return Done{};
    const Error failure = file_error("write", path, error.message());
    fs::remove(temporary, error);
    return failure;
}

}  // namespace migoi::driver
