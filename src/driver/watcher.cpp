#include "driver/watcher.hpp"

#include <utility>

#include "driver/system.hpp"

namespace migoi::driver {

Watcher::Stamp Watcher::stamp_of(const fs::path& path) {
    std::error_code ignored;
    return {write_time(path), fs::file_size(path, ignored)};
}

std::size_t Watcher::add_if_new(const fs::path& path, Stamps& stamps) {
    const auto [entry, is_new] = places_.try_emplace(path.native(), files_.size());
    if (is_new) files_.push_back({path});
    for (Stamps* each : {&stamps, &as_read_, &as_last_seen_}) each->resize(files_.size());
    if (!stamps[entry->second]) stamps[entry->second] = stamp_of(path);
    return entry->second;
}

Result<compiler::Inputs> Watcher::inputs() {
    Look now = settled_ ? *std::exchange(settled_, std::nullopt) : look();
    as_read_ = std::move(now.stamps);
    as_read_.resize(files_.size());
    if (now.found)
        now.found->read = [this, read = now.found->read](const fs::path& path) { return read_cached(path, read); };
    return std::move(now.found);
}

Result<std::string> Watcher::read_cached(const fs::path& path, const Reader& read) {
    const std::size_t place = add_if_new(path, as_read_);
    File& file = files_[place];
    if (file.stamp_of_text == as_read_[place]) return file.text;
    Result<std::string> bytes = read(path);
    if (bytes) file = {path, as_read_[place], *bytes};
    return bytes;
}

Watcher::Look Watcher::look() {
    // Those read before stay, so that an import which is missing for a while is noticed when it is back.
    Stamps stamps = as_read_;
    for (std::size_t place = 0; place < stamps.size(); ++place) {
        if (stamps[place]) stamps[place] = stamp_of(files_[place].path);
    }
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
