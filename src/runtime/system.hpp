// The runtime's calls on the operating system, beside those of `shared_library.hpp`.
#pragma once
#include <cstdint>
#include <filesystem>
#include <string_view>
#include <system_error>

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

/// Fails if the file exists. Once it succeeds, the bytes are on the disk.
std::error_code write_new_file(const std::filesystem::path& path, std::string_view bytes);

/// Renames a file over another in one step. A library that a running game has loaded may be replaced too.
std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace migoi::runtime
