// A folder of generated files that may also hold files of the user's.
#pragma once
#include <span>
#include <vector>

#include "driver/files.hpp"

namespace migoi::driver {

struct OwnedFile {
    std::string_view path;  ///< Below the folder, with forward slashes.
    std::string_view text;
};

/// Makes these the generated files of the folder, which lists them in `migoi-files.txt`. Writes only those whose text
/// has changed. Removes those from last time that are no longer wanted, unless they have been edited. Refuses to
/// replace a file that it did not write.
Result<Done> write_owned_files(const fs::path& folder, std::span<const OwnedFile> files);

}  // namespace migoi::driver
