#include "driver/watched_sources.hpp"

#include <utility>

namespace migoi::driver {

std::size_t WatchedSources::add_if_new(const fs::path& path, Stamps& stamps) {
    const auto [entry, is_new] = places_.try_emplace(path.native(), files_.size());
    if (is_new) files_.push_back({path});
    for (Stamps* each : {&stamps, &as_read_, &as_last_seen_}) each->resize(files_.size());
    if (!stamps[entry->second]) stamps[entry->second] = stamp_of(path);
    return entry->second;
}

void WatchedSources::add_all(const Result<std::vector<fs::path>>& listed, Stamps& stamps) {
    if (!listed) return;
    for (const fs::path& file : *listed) add_if_new(file, stamps);
}

Result<compiler::Inputs> WatchedSources::inputs() {
    Look now = settled_ ? *std::exchange(settled_, std::nullopt) : look();
    as_read_ = std::move(now.stamps);
    as_read_.resize(files_.size());
    if (!now.found) return std::move(now.found);
    read_from_disk_ = std::exchange(now.found->read, [this](const fs::path& path) { return read(path).bytes; });
    list_on_disk_ = std::exchange(now.found->list, [this](const fs::path& folder) { return list(folder); });
    bases_.clear();
    // The texts outlast the syntax trees. Among those, they would leave the freed memory in a piece for each file.
    for (std::size_t place = 0; place < files_.size(); ++place) {
        if (as_read_[place]) read(place);
    }
    return std::move(now.found);
}

const WatchedSources::File& WatchedSources::read(std::size_t place) {
    File& file = files_[place];
    if (file.stamp == as_read_[place]) return file;
    file.bytes = read_from_disk_(file.path);
    file.stamp = file.bytes || as_read_[place] == FileStamp{} ? as_read_[place] : std::nullopt;
    ++file.edition;
    return file;
}

Result<std::vector<fs::path>> WatchedSources::list(const fs::path& folder) {
    bases_.insert(folder);
    Result<std::vector<fs::path>> files = list_on_disk_(folder);
    add_all(files, as_read_);
    return files;
}

WatchedSources::Look WatchedSources::look() {
    // Those read before stay, so that an import which is missing for a while is noticed when it is back.
    Stamps stamps = as_read_;
    for (std::size_t place = 0; place < stamps.size(); ++place) {
        if (stamps[place]) stamps[place] = stamp_of(files_[place].path);
    }
    if (std::error_code ignored; !fs::is_directory(path_, ignored)) add_if_new(path_, stamps);
    Result<compiler::Inputs> found = find_sources(path_, roots_);
    if (found) {
        for (const fs::path& file : found->files) add_if_new(file, stamps);
        if (!found->module_file.empty()) add_if_new(found->module_file, stamps);
    }
    for (const fs::path& base : bases_) add_all(list_on_disk_(base), stamps);
    return {std::move(stamps), std::move(found)};
}

bool WatchedSources::has_settled_change() {
    Look now = look();
    const bool has_settled = now.stamps != as_read_ && now.stamps == as_last_seen_;
    as_last_seen_ = now.stamps;
    settled_ = has_settled ? std::optional(std::move(now)) : std::nullopt;
    return has_settled;
}

}  // namespace migoi::driver
