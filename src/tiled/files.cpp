#include "tiled/files.hpp"

#include <algorithm>
#include <fstream>

#include "core/file_size.hpp"

namespace migoi::tiled {
namespace {

core::Roots roots_of(const fs::path& folder, const ReadOptions& options) {
    std::vector<fs::path> folders{folder};
    for (const std::string& root : options.roots) folders.push_back(path_of(root));
    return core::Roots(folders, !options.read);
}

}  // namespace

Files::Files(const fs::path& map, const ReadOptions& options)
    : options_(options), folder_(core::whole_path(map.parent_path())), roots_(roots_of(folder_, options)) {}

fs::path Files::resolve(std::string reference, const fs::path& folder) {
    if (reference.size() > limit::path_bytes || std::ranges::any_of(reference, [](unsigned char c) { return c < ' '; }))
        throw Problem{quote(reference) + " cannot be the path of a file"};
    std::ranges::replace(reference, '\\', '/');
    fs::path path = (folder / path_of(reference)).lexically_normal();
    const bool names_other_drive = core::is_absolute_anywhere(reference) && !path_of(reference).has_root_path();
    if (names_other_drive || (!allowed_.contains(path.native()) && !roots_.hold(path)))
        throw Problem{quote(reference) + " lies outside the map's folder and the roots; move it, or add a root"};
    allowed_.insert(path.native());
    return path;
}

std::string Files::way_from_map(const fs::path& path) const {
    return text_of(core::whole_path(path).lexically_relative(folder_));
}

std::string Files::read(const fs::path& path) {
    names_.push_back(text_of(path));
    if (!options_.read) return read_from_disk(path);
    std::optional<std::string> bytes = options_.read(names_.back());
    if (!bytes) throw Problem{"there is no such file"};
    bytes_.take(bytes->size());
    return std::move(*bytes);
}

std::string Files::read_from_disk(const fs::path& path) {
    std::error_code error;
    if (!fs::exists(path, error)) throw Problem{"there is no such file"};
    // A pipe or a device may never end.
    if (!fs::is_regular_file(path, error)) throw Problem{"this is not a file"};
    const std::uintmax_t size = core::size_of_file(path, error);
    if (error) throw Problem{"cannot read it: " + error.message()};
    bytes_.take(size);
    std::string bytes(static_cast<std::size_t>(size), '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)))
        throw Problem{"cannot read it"};
    return bytes;
}

}  // namespace migoi::tiled
