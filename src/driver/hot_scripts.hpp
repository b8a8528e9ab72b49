// Takes edits up: at once in the interpreter, and as native code when that has been built.
#pragma once
#include <migoi/watcher.hpp>

#include "compiler/recompiler.hpp"
#include "driver/rebuilder.hpp"
#include "driver/watched_sources.hpp"
#include "vm/patcher.hpp"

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
    HotScripts(const fs::path& path, std::vector<fs::path> roots, Config config, bool builds_native,
               Tuning tuning = {});

    /// The files as they were at construction, so that what runs them need not compile them again. It may have errors,
    /// and lasts until the first update. An error says why there was nothing to compile.
    [[nodiscard]] const Result<const compiler::Compilation*>& first_compilation() const { return first_compilation_; }
    /// The same for the interpreter, also until the first update. Null if they have errors.
    [[nodiscard]] const ProgramPointer& interpreted() const { return interpreted_; }

    WatchResult update(const Runner& runner);
    /// The next update reloads, since what is running may be older than the files.
    void assume_an_edit() { has_missed_edit_ = true; }

private:
    Result<const compiler::Compilation*> compile();
    Result<ProgramPointer> load(const Result<const compiler::Compilation*>& compiled);
    void adopt_first(const ProgramPointer& running);
    Result<MigrationReport> reload(const Runner& runner);

    [[nodiscard]] ProgramPointer combined(const ProgramPointer& interpreted) const;

    WatchedSources sources_;
    Config config_;
    compiler::Recompiler compiler_;
    vm::Patcher patcher_;
    Result<const compiler::Compilation*> first_compilation_;
    bool has_updated_ = false;
    bool has_missed_edit_ = false;
    /// The last edit has made hand-written code stale, which no bytecode can stand in for.
    bool awaits_module_ = false;
    ProgramPointer interpreted_;
    ProgramPointer module_;  ///< The latest native code, if there is any.
    std::optional<Rebuilder> rebuilder_;
    std::optional<Error> untold_;
};

}  // namespace migoi::driver
