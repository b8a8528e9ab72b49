#include "driver/watcher.hpp"

#include <utility>

#include "driver/system.hpp"

namespace migoi::driver {

Watcher::Stamp Watcher::stamp_of(const fs::path& path) {
    std::error_code ignored;
    return {write_time(path), fs::file_size(path, ignored)};
}

void Watcher::add_if_new(const fs::path& path, Stamps& stamps) {
    if (const auto [entry, is_new] = stamps.try_emplace(path.native()); is_new) entry->second = stamp_of(path);
}

Result<compiler::Inputs> Watcher::inputs() {
    // Those read before stay, so that an import which is missing for a while is noticed when it is back.
    for (auto& [file, stamp] : as_read_) stamp = stamp_of(file);
    if (std::error_code ignored; !fs::is_directory(path_, ignored)) add_if_new(path_, as_read_);
    Result<compiler::Inputs> found = find_sources(path_, roots_);
    if (!found) return found;
    for (const fs::path& file : found->files) add_if_new(file, as_read_);
    found->read = [this](const fs::path& file) {
        add_if_new(file, as_read_);
        return read_file(file);
    };
    return found;
}

Watcher::Stamps Watcher::look() const {
    Stamps now;
    for (const auto& [file, stamp] : as_read_) now[file] = stamp_of(file);
    if (Result<compiler::Inputs> found = find_sources(path_, roots_)) {
        for (const fs::path& file : found->files) add_if_new(file, now);
    }
    return now;
}

bool Watcher::has_settled_change() {
    const Stamps before = std::exchange(as_last_seen_, look());
    return as_last_seen_ == before && as_last_seen_ != as_read_;
}

}  // namespace migoi::driver
