// Notices edits to a program's sources. It looks at paths, not at open files, so an editor may save by renaming.
#pragma once
#include <unordered_map>

#include "driver/sources.hpp"

namespace migoi::driver {

class Watcher {
public:
    Watcher(fs::path path, std::vector<fs::path> roots) : path_(std::move(path)), roots_(std::move(roots)) {}
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;
    ~Watcher() = default;

    /// What to compile now. The files that the compiler reads through them, while this lives, are watched from then on.
    Result<compiler::Inputs> inputs();

    /// True if the files differ from what was read, and are as they were at the previous call. That waits out an
    /// editor that is halfway through saving.
    bool has_settled_change();

private:
    /// Its values for a missing file are those of the errors.
    using Stamp = std::pair<std::int64_t, std::uintmax_t>;
    /// For each of `files_`. One that is not being watched has none.
    using Stamps = std::vector<std::optional<Stamp>>;

    using Reader = decltype(compiler::Inputs::read);

    struct File {
        fs::path path;
        std::optional<Stamp> stamp_of_text;
        std::string text;
    };

    struct Look {
        Stamps stamps;
        Result<compiler::Inputs> found;
    };

    static Stamp stamp_of(const fs::path& path);
    /// Gives the file's place in `files_`.
    std::size_t add_if_new(const fs::path& path, Stamps& stamps);
    Look look();
    Result<std::string> read_cached(const fs::path& path, const Reader& read);

    fs::path path_;
    std::vector<fs::path> roots_;
    std::vector<File> files_;  ///< All that have ever been found or read.
    std::unordered_map<fs::path::string_type, std::size_t> places_;
    Stamps as_read_;
    Stamps as_last_seen_;
    std::optional<Look> settled_;  ///< The look that has just found a change, which `inputs` need not repeat.
};

}  // namespace migoi::driver
