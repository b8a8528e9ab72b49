// The runtime's calls on the operating system, beside those of `shared_library.hpp`.
#pragma once
#include <cstdint>
#include <filesystem>
#include <string_view>
#include <system_error>
#include <utility>

namespace migoi::runtime {

/// The addresses that a stack may use. Zeros if the system does not say.
struct StackBounds {
    std::uintptr_t low = 0;
    std::uintptr_t high = 0;
};

/// Of the calling thread. A game's own fibers may run on other stacks. It is cheap enough for every call into a world.
StackBounds thread_stack();

/// A hint for memory that has not been touched yet. A port may ignore it.
void prefer_huge_pages(void* memory, std::size_t bytes);

/// Renames a file over another in one step. A library that a running game has loaded may be replaced too.
std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// Hurries a file's bytes, or the names in a folder, to the disk where the system can.
void flush_to_disk(const std::filesystem::path& path);

/// Owns a file that is open for writing. It does not buffer.
class OutputFile {
public:
    OutputFile() = default;
    OutputFile(OutputFile&& other) noexcept
        : handle_(std::exchange(other.handle_, closed)), temporary_(std::exchange(other.temporary_, {})) {}
    /// Removes a temporary file that has not been renamed.
    ~OutputFile();

    /// Gives `errc::file_exists` if another `OutputFile`, in any process, has this name. Takes it from a dead one.
    std::error_code create_temporary(std::filesystem::path path);
    std::error_code open_device(const std::filesystem::path& path);

    /// As far as the system allows, and only if there is such a file.
    void take_permissions_of(const std::filesystem::path& other) const;
    [[nodiscard]] std::error_code write(std::string_view bytes) const;
    /// Once it succeeds, the bytes are on the disk.
    [[nodiscard]] std::error_code flush() const;
    /// The file stays open.
    std::error_code rename_over(const std::filesystem::path& target) {
        const std::error_code error = replace_file(temporary_, target);
        if (!error) temporary_.clear();
        return error;
    }

private:
    static constexpr std::intptr_t closed = -1;

    std::intptr_t handle_ = closed;
    std::filesystem::path temporary_;
};

}  // namespace migoi::runtime
