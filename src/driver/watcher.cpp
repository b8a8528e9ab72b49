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
    const Look now = settled_ ? *std::exchange(settled_, std::nullopt) : look();
    as_read_ = now.stamps;
    Result<compiler::Inputs> found = now.found;
    if (found) found->read = [this, read = found->read](const fs::path& file) { return read_cached(file, read); };
    return found;
}

Result<std::string> Watcher::read_cached(const fs::path& file, const Reader& read) {
    add_if_new(file, as_read_);
    const Stamp stamp = as_read_[file.native()];
    if (const auto known = texts_.find(file.native()); known != texts_.end() && known->second.first == stamp)
        return known->second.second;
    Result<std::string> bytes = read(file);
    if (bytes) texts_[file.native()] = {stamp, *bytes};
    return bytes;
}

Watcher::Look Watcher::look() const {
    // Those read before stay, so that an import which is missing for a while is noticed when it is back.
    Stamps stamps = as_read_;
    for (auto& [file, stamp] : stamps) stamp = stamp_of(file);
    if (std::error_code ignored; !fs::is_directory(path_, ignored)) add_if_new(path_, stamps);
    Result<compiler::Inputs> found = find_sources(path_, roots_);
    if (found) {
        for (const fs::path& file : found->files) add_if_new(file, stamps);
    }
    return {std::move(stamps), std::move(found)};
}

bool Watcher::has_settled_change() {
    Look now = look();
    const bool has_settled = now.stamps != as_read_ && now.stamps == as_last_seen_;
    as_last_seen_ = now.stamps;
    settled_ = has_settled ? std::optional(std::move(now)) : std::nullopt;
    return has_settled;
}

}  // namespace migoi::driver
