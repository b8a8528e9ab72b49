// Writes files so that a full disk or a kill leaves the old one whole.
#pragma once
#include <filesystem>
#include <string_view>

#include "core/result.hpp"
#include "runtime/system.hpp"

namespace migoi::runtime {

enum class FileKind : std::uint8_t {
    /// The user's. A link to it stays one, it keeps its permissions, and it is refused if it is read-only. The new
    /// bytes are on the disk before they replace the old.
    precious,
    /// The same, except that a pipe or a device is written to directly.
    stream,
    /// Ours, and made again if a power cut damages it. A link in its place is replaced.
    derived,
};

/// The next contents of a file. They lie beside it until `commit`, and are removed if that never succeeds. What a
/// killed process leaves there, the next draft in that folder removes. Errors name the file.
class Draft {
public:
    static Result<Draft> of(const std::filesystem::path& path, FileKind kind);

    Result<Done> append(std::string_view bytes);
    /// Replaces the file in one step, unless it has done so already. What is appended later goes to the file itself.
    Result<Done> commit();

private:
    Draft(std::filesystem::path path, FileKind kind) : path_(std::move(path)), kind_(kind) {}

    [[nodiscard]] Result<Done> outcome(std::error_code error) const;

    std::filesystem::path path_;
    std::filesystem::path target_;  ///< Empty if there is nothing left to replace.
    FileKind kind_;
    OutputFile file_;
};

Result<Done> write_whole_file(const std::filesystem::path& path, std::string_view bytes, FileKind kind);

/// The name that a new file has to take in order to replace `path`, or why it may not.
Result<std::filesystem::path> name_to_replace(const std::filesystem::path& path, FileKind kind);

}  // namespace migoi::runtime
