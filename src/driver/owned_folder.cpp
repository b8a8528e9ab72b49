#include "driver/owned_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "core/description.hpp"
#include "core/paths.hpp"
#include "core/system.hpp"

namespace migoi::driver {
namespace {

constexpr const char* manifest_name = "migoi-files.txt";
constexpr std::string_view manifest_head = "# What Migoi has generated here, and may replace or remove. Version 1.";
constexpr std::size_t hash_digits = 16;

/// Paths, each with the hash of a text that it may hold.
using Manifest = std::set<std::pair<std::string, std::string>>;

std::string hash_of(std::string_view text) {
    return fmt::format("{:016x}", static_cast<std::uint64_t>(core::id_of(text)));
}

bool stays_inside(const fs::path& path) {
    return !path.has_root_path() && std::ranges::none_of(path, [](const fs::path& part) { return part == ".."; });
}

Error refusal(const fs::path& path) {
    return file_error("replace", path, "Migoi did not write it; move it away, or give the module a folder of its own");
}

Result<Manifest> read_manifest(const fs::path& path) {
    if (std::error_code ignored; !fs::exists(path, ignored)) return Manifest{};
    Result<std::string> text = read_file(path);
    if (!text) return text.error();
    std::erase(*text, '\r');
    std::istringstream lines(*text);
    std::string line;
    if (!std::getline(lines, line) || line != manifest_head) return refusal(path);
    Manifest manifest;
    for (int number = 2; std::getline(lines, line); ++number) {
        if (line.size() < hash_digits + 2 || line[hash_digits] != ' ' ||
            !stays_inside(path_of(line.substr(hash_digits + 1))))
            return file_error("read", path, fmt::format("line {} is not a hash and a path below the folder", number));
        manifest.emplace(line.substr(hash_digits + 1), line.substr(0, hash_digits));
    }
    return manifest;
}

Result<Done> write_manifest(const fs::path& path, const Manifest& manifest) {
    std::string text = std::string(manifest_head) + "\n";
    for (const auto& [file, hash] : manifest) text += fmt::format("{} {}\n", hash, file);
    return write_if_changed(path, text);
}

bool lists(const Manifest& manifest, std::string_view path) {
    const auto found = manifest.lower_bound({std::string(path), ""});
    return found != manifest.end() && found->first == path;
}

/// With the folders that this leaves empty.
Result<Done> remove_unless_edited(const fs::path& folder, const fs::path& file, const std::string& hash) {
    if (const Result<std::string> text = read_file(folder / file); !text || hash_of(*text) != hash) return Done{};
    std::error_code error;
    if (fs::remove(folder / file, error); error) return file_error("remove", folder / file, error.message());
    for (fs::path above = file.parent_path(); !above.empty(); above = above.parent_path()) {
        if (core::is_link(folder / above) || !fs::remove(folder / above, error)) break;
    }
    return Done{};
}

bool is_foreign(const fs::path& path, std::string_view wanted_text) {
    if (std::error_code ignored; !fs::exists(fs::symlink_status(path, ignored))) return false;
    const Result<std::string> text = read_file(path);
    return !text || *text != wanted_text;
}

}  // namespace

Result<Done> write_owned_files(const fs::path& folder, std::span<const OwnedFile> files) {
    Result<Manifest> earlier = read_manifest(folder / manifest_name);
    if (!earlier) return earlier.error();
    Manifest wanted;
    for (const OwnedFile& file : files) wanted.emplace(file.path, hash_of(file.text));

    // Stale files go first, since on some systems one may be a wanted file in other letter case.
    Manifest meanwhile = wanted;
    for (const auto& [path, hash] : *earlier) {
        if (lists(wanted, path)) {
            meanwhile.emplace(path, hash);
        } else if (Result<Done> removed = remove_unless_edited(folder, path_of(path), hash); !removed) {
            return removed;
        }
    }
    for (const OwnedFile& file : files) {
        const fs::path path = folder / path_of(file.path);
        if (!lists(*earlier, file.path) && is_foreign(path, file.text)) return refusal(path);
    }
    // If this run is cut short, the next still knows every file as its own.
    if (Result<Done> written = write_manifest(folder / manifest_name, meanwhile); !written) return written;
    for (const OwnedFile& file : files) {
        if (Result<Done> written = write_if_changed(folder / path_of(file.path), file.text); !written) return written;
    }
    return write_manifest(folder / manifest_name, wanted);
}

}  // namespace migoi::driver
