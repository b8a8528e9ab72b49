// The cache of native builds: a folder for each thing built, named after all that went into it.
#pragma once
#include "driver/toolchain.hpp"

namespace migoi::driver {

/// Every entry has one, which tells it from a folder of the user's.
inline constexpr const char* entry_input = "input.cpp";

class Digest {
public:
    void add(std::string_view text);
    /// The compiler, its flags and Migoi's headers.
    Result<Done> add(const Toolchain& toolchain, const Arguments& flags);

    /// Makes the folder of what is built from all that has been added, which counts as used today. What it holds gets
    /// loaded and run, so this fails if another user could have put it there.
    [[nodiscard]] Result<fs::path> entry_in(const fs::path& cache) const;

private:
    std::string parts_;
};

/// Drops the entries that have not been used for a month, and nothing else that the folder may hold.
void drop_unused_entries(const fs::path& cache);

Error with_cache_advice(const Error& error);

/// `$MIGOI_CACHE`, or else a folder in the user's cache.
Result<fs::path> default_cache();

}  // namespace migoi::driver
