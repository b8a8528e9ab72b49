#pragma once
#include "driver/files.hpp"
#include "runtime/live/save.hpp"

namespace migoi::driver {

/// Its errors name the file.
inline Result<runtime::live::Save> read_save(const fs::path& path) {
    Result<std::string> bytes = read_file(path);
    if (!bytes) return bytes.error();
    Result<runtime::live::Save> save = runtime::live::decode_save(*bytes);
    if (!save) return file_error("load", path, save.error().message);
    return save;
}

}  // namespace migoi::driver
