// Takes edits up: at once in the interpreter, and as native code when that has been built.
#pragma once
#include <migoi/watcher.hpp>

#include "driver/rebuilder.hpp"
#include "driver/watcher.hpp"

namespace migoi::driver {

/// What runs the scripts.
struct Runner {
    ProgramPointer program;
    std::function<Result<MigrationReport>(const ProgramPointer&)> reload;
    std::function<Status(const ProgramPointer&)> swap;
};

class HotScripts {
public:
    /// Takes the files as they are now for what is running.
    HotScripts(const fs::path& path, std::vector<fs::path> roots, Config config, bool builds_native);

    WatchResult update(const Runner& runner);

private:
    Result<compiler::Compilation> compile();
    Result<MigrationReport> reload(const Runner& runner);

    [[nodiscard]] ProgramPointer combined(const ProgramPointer& interpreted) const;

    Watcher watcher_;
    Config config_;
    ProgramPointer interpreted_;                          ///< Of the scripts that are running.
    ProgramPointer first_module_;                         ///< The native code that was running at first, if any.
    std::optional<compiler::Compilation> first_version_;  ///< Until the first update.
    std::optional<Rebuilder> rebuilder_;
    std::optional<Error> untold_;
};

}  // namespace migoi::driver
