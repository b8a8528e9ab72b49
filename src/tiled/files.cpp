#include "tiled/files.hpp"

#include <algorithm>
#include <fstream>

namespace migoi::tiled {
namespace {

/// Empty if it cannot be worked out.
fs::path real_path(const fs::path& path) {
    std::error_code ignored;
    return fs::weakly_canonical(path, ignored);
}

bool lies_in_any(const fs::path& path, const std::vector<fs::path>& roots) {
    return std::ranges::any_of(roots, [&](const fs::path& root) {
        const fs::path way = path.lexically_relative(root);
        return !way.empty() && *way.begin() != "..";
    });
}

}  // namespace

fs::path whole_path(const fs::path& path) {
    std::error_code ignored;
    return fs::absolute(path.empty() ? "." : path, ignored).lexically_normal();
}

Files::Files(const fs::path& map, const ReadOptions& options) : options_(options) {
    roots_.push_back(whole_path(map.parent_path()));
    for (const std::string& root : options.roots) roots_.push_back(whole_path(path_of(root)));
    for (const fs::path& root : roots_) real_roots_.push_back(options.read ? root : real_path(root));
}

bool Files::is_allowed(const fs::path& path) const {
    // The spelling comes first, since even looking at a path may reach another machine.
    const fs::path whole = whole_path(path);
    return lies_in_any(whole, roots_) && (options_.read || lies_in_any(real_path(whole), real_roots_));
}

fs::path Files::resolve(std::string reference, const fs::path& folder) {
    if (reference.size() > limit::path_bytes || std::ranges::any_of(reference, [](unsigned char c) { return c < ' '; }))
        throw Problem{quote(reference) + " cannot be the path of a file"};
    std::ranges::replace(reference, '\\', '/');
    fs::path path = (folder / path_of(reference)).lexically_normal();
    if (!allowed_.contains(path) && !is_allowed(path))
        throw Problem{quote(reference) + " lies outside the map's folder and the roots; move it, or add a root"};
    allowed_.insert(path);
    return path;
}

std::string Files::way_from_map(const fs::path& path) const {
    return text_of(whole_path(path).lexically_relative(roots_.front()));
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
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) throw Problem{"cannot read it: " + error.message()};
    bytes_.take(size);
    std::string bytes(static_cast<std::size_t>(size), '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)))
        throw Problem{"cannot read it"};
    return bytes;
}

}  // namespace migoi::tiled
