// Notices edits to a program's sources. It looks at paths, not at open files, so an editor may save by renaming.
#pragma once
#include <set>
#include <unordered_map>

#include "driver/sources.hpp"
#include "driver/system.hpp"

namespace migoi::driver {

class WatchedSources {
public:
    WatchedSources(fs::path path, std::vector<fs::path> roots) : path_(std::move(path)), roots_(std::move(roots)) {}
    WatchedSources(const WatchedSources&) = delete;
    WatchedSources& operator=(const WatchedSources&) = delete;
    ~WatchedSources() = default;

    /// What to compile now. The files that the compiler reads through them, while this lives, are watched from then on,
    /// and so are the folders that it lists.
    Result<compiler::Inputs> inputs();
    /// For those inputs: see `compiler::Editions`.
    std::uint64_t edition_of(const fs::path& path) { return read(path).edition; }

    /// True if the files differ from what was read, and are as they were at the previous call. That waits out an
    /// editor that is halfway through saving.
    bool has_settled_change();

private:
    /// For each of `files_`. One that is not being watched has none.
    using Stamps = std::vector<std::optional<FileStamp>>;

    struct File {
        fs::path path;
        std::optional<FileStamp> stamp;  ///< What `bytes` hold for. None after a failure that may pass by itself.
        Result<std::string> bytes = Error{};
        std::uint64_t edition = 0;
    };

    struct Look {
        Stamps stamps;
        Result<compiler::Inputs> found;
    };

    /// Gives the file's place in `files_`.
    std::size_t add_if_new(const fs::path& path, Stamps& stamps);
    void add_all(const Result<std::vector<fs::path>>& listed, Stamps& stamps);
    Look look();
    /// Gives the sources in a base's folder, and watches it from then on.
    Result<std::vector<fs::path>> list(const fs::path& folder);
    /// Goes to the disk only if the file has another stamp than it had.
    const File& read(std::size_t place);
    const File& read(const fs::path& path) { return read(add_if_new(path, as_read_)); }

    fs::path path_;
    std::vector<fs::path> roots_;
    decltype(compiler::Inputs::read) read_from_disk_;
    decltype(compiler::Inputs::list) list_on_disk_;
    std::set<fs::path> bases_;  ///< The folders that the last compilation has listed.
    std::vector<File> files_;   ///< All that have ever been found or read.
    std::unordered_map<fs::path::string_type, std::size_t> places_;
    Stamps as_read_;
    Stamps as_last_seen_;
    std::optional<Look> settled_;  ///< The look that has just found a change, which `inputs` need not repeat.
};

}  // namespace migoi::driver
