// Builds native modules into shared libraries, and keeps them for the next run.
#pragma once
#include <span>

#include "driver/module_source.hpp"
#include "driver/toolchain.hpp"
#include "runtime/shared_library.hpp"

namespace migoi::driver {

struct BuildSettings {
    Toolchain toolchain;
    fs::path cache;
    Config config = Config::release;
    Arguments more_flags;
    Tuning tuning;
    unsigned jobs = 0;  ///< How many compilers run at a time; 0 for one on each processor.
    /// Gets a line for each step of a long build, from one thread at a time.
    std::function<void(std::string_view)> on_progress;
};

/// The toolchain of `$CXX`, and the cache `$MIGOI_CACHE` or else one in the user's cache folder.
Result<BuildSettings> default_build_settings(Config config);

struct Library {
    fs::path path;
    runtime::SharedLibrary loaded;
};

/// One library that holds all the modules, whose names differ. It is built unless the cache has one from the same
/// text, headers, compiler and flags. Processes and threads may share a cache. A build drops the entries that have
/// not been used for a month. Of a single module that is large, only the sources that have changed are compiled.
Result<Library> cached_library(std::span<const ModuleSource> modules, const BuildSettings& settings);

/// The same, into `output`. The cache keeps only the objects of a large module, since each edit makes another library.
Result<Done> build_library(const ModuleSource& module, const BuildSettings& settings, const fs::path& output);

}  // namespace migoi::driver
