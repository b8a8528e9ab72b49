// The files of one map, kept within its roots.
#pragma once
#include <filesystem>
#include <set>

#include "core/paths.hpp"
#include "core/roots.hpp"
#include "tiled/contents.hpp"

namespace migoi::tiled {

namespace fs = std::filesystem;

class Files {
public:
    Files(const fs::path& map, const ReadOptions& options);

    /// The file that `reference` means in a file of `folder`. Refuses one outside the roots.
    fs::path resolve(std::string reference, const fs::path& folder);
    [[nodiscard]] std::string way_from_map(const fs::path& path) const;
    std::string read(const fs::path& path);
    /// Those that have been read, in order.
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

private:
    [[nodiscard]] std::string read_from_disk(const fs::path& path);

    const ReadOptions& options_;
    fs::path folder_;  ///< The map's, absolute.
    core::Roots roots_;
    std::set<fs::path::string_type> allowed_;  ///< As text, since a `path` takes memory for each of its parts.
    std::vector<std::string> names_;
    Allowance bytes_{limit::file_bytes, "bytes in its files"};
};

/// Where the paths of one file lead from.
struct Origin {
    Files& files;
    fs::path folder;

    [[nodiscard]] fs::path resolve(std::string reference) const { return files.resolve(std::move(reference), folder); }
};

}  // namespace migoi::tiled
