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
};

/// The toolchain of `$CXX`, and the cache `$MIGOI_CACHE` or else one in the user's cache folder.
Result<BuildSettings> default_build_settings(Config config);

struct Library {
    fs::path path;
    runtime::SharedLibrary loaded;
};

/// One library that holds all the modules, whose names differ. It is built unless the cache has one from the same
/// text, headers, compiler and flags. Processes and threads may share a cache. A build drops the entries that have
/// not been used for a month.
Result<Library> cached_library(std::span<const ModuleSource> modules, const BuildSettings& settings);

}  // namespace migoi::driver
