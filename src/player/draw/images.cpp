#include "player/draw/images.hpp"

#include <stb_image.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <memory>

#include "core/file_size.hpp"
#include "core/paths.hpp"

namespace migoi::player {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t longest_side = 8192;
constexpr std::uintmax_t largest_file = 256 << 20;
constexpr int channels = 4;

Error undecodable() { return {"it is damaged, or is no PNG, JPEG, BMP or GIF"}; }

Result<Bitmap> decode(const std::vector<stbi_uc>& file, std::optional<std::uint32_t> transparent) {
    Bitmap image;
    const std::unique_ptr<stbi_uc, void (*)(void*)> bytes(
        stbi_load_from_memory(file.data(), static_cast<int>(file.size()), &image.width, &image.height, nullptr,
                              channels),
        stbi_image_free);
    if (bytes == nullptr) return undecodable();
    image.pixels.resize(static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height));
    const stbi_uc* next = bytes.get();
    for (std::uint32_t& pixel : image.pixels) {
        const std::uint32_t color = std::uint32_t{next[0]} << 16 | std::uint32_t{next[1]} << 8 | next[2];
        pixel = color == transparent ? 0 : std::uint32_t{next[3]} << 24 | color;
        next += channels;
    }
    return image;
}

/// The same for every file that is missing.
fs::file_time_type last_written(const fs::path& path) {
    std::error_code ignored;
    return fs::last_write_time(path, ignored);
}

}  // namespace

Status Images::reserve(std::uintmax_t bytes, Entry& entry) {
    const std::uintmax_t more = bytes - std::min(bytes, entry.bytes);
    if (more > bytes_left_) return Error{"the images together take too much memory"};
    bytes_left_ -= more;
    entry.bytes += more;
    return {};
}

Status Images::read(const fs::path& path, std::optional<std::uint32_t> transparent, Entry& entry) {
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored)) return Error{"there is no such file"};
    const std::uintmax_t file_bytes = core::size_of_file(path, ignored);
    if (file_bytes > largest_file) return Error{"the file is too large"};
    if (Status reserved = reserve(file_bytes, entry); !reserved) return reserved;
    std::ifstream stream(path, std::ios::binary);
    if (!stream) return Error{"the file cannot be opened"};
    const std::vector<stbi_uc> file(std::istreambuf_iterator<char>(stream), {});

    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(file.data(), static_cast<int>(file.size()), &width, &height, nullptr) == 0)
        return undecodable();
    // A BMP that is stored from the top down has a negative height.
    const auto columns = static_cast<std::uintmax_t>(std::llabs(width));
    const auto rows = static_cast<std::uintmax_t>(std::llabs(height));
    if (std::max(columns, rows) > longest_side)
        return Error{"a side is longer than " + std::to_string(longest_side) + " pixels"};
    if (Status reserved = reserve(columns * rows * channels, entry); !reserved) return reserved;
    Result<Bitmap> image = decode(file, transparent);
    if (!image) return image.error();
    entry.bitmap = std::move(*image);
    return {};
}

const Bitmap* Images::find(const fs::path& path, std::optional<std::uint32_t> transparent) {
    const auto [found, is_new] = entries_.try_emplace({path, transparent});
    Entry& entry = found->second;
    if (is_new) {
        entry.written = last_written(path);
        if (const Status status = read(path, transparent, entry); !status)
            entry.problem = "cannot draw " + text_of(path) + ": " + status.error().message;
    }
    return entry.problem.empty() ? &entry.bitmap : nullptr;
}

bool Images::forget_changed() {
    const auto release_if_stale = [&](const auto& keyed) {
        const auto& [key, entry] = keyed;
        const bool is_stale = !entry.problem.empty() || last_written(key.first) != entry.written;
        if (is_stale) bytes_left_ += entry.bytes;
        return is_stale;
    };
    return std::erase_if(entries_, release_if_stale) != 0;
}

std::vector<std::string> Images::problems() const {
    std::vector<std::string> all;
    for (const auto& [key, entry] : entries_) {
        if (!entry.problem.empty()) all.push_back(entry.problem);
    }
    return all;
}

}  // namespace migoi::player
