#include "player/draw/images.hpp"

#include <stb_image.h>

#include <fstream>
#include <memory>

#include <migoi/result.hpp>

#include "core/paths.hpp"

namespace migoi::player {
namespace {

namespace fs = std::filesystem;

constexpr int longest_side = 8192;
constexpr std::uintmax_t largest_file = 256 << 20;
constexpr int channels = 4;

Error undecodable() { return {"it is damaged, or is no PNG, JPEG, BMP or GIF"}; }

Result<Bitmap> read_image(const fs::path& path, std::optional<std::uint32_t> transparent) {
    if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return Error{"there is no such file"};
    if (std::error_code ignored; fs::file_size(path, ignored) > largest_file) return Error{"the file is too large"};
    std::ifstream stream(path, std::ios::binary);
    if (!stream) return Error{"the file cannot be opened"};
    const std::vector<stbi_uc> file(std::istreambuf_iterator<char>(stream), {});
    const auto size = static_cast<int>(file.size());
    Bitmap image;
    if (stbi_info_from_memory(file.data(), size, &image.width, &image.height, nullptr) == 0) return undecodable();
    if (image.width > longest_side || image.height > longest_side)
        return Error{"a side is longer than " + std::to_string(longest_side) + " pixels"};
    const std::unique_ptr<stbi_uc, void (*)(void*)> bytes(
        stbi_load_from_memory(file.data(), size, &image.width, &image.height, nullptr, channels), stbi_image_free);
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

const Bitmap* Images::find(const fs::path& path, std::optional<std::uint32_t> transparent) {
    const auto [found, is_new] = entries_.try_emplace({path, transparent});
    Entry& entry = found->second;
    if (is_new) {
        entry.written = last_written(path);
        Result<Bitmap> image = read_image(path, transparent);
        if (image) entry.bitmap = std::move(*image);
        if (!image) entry.problem = "cannot draw " + text_of(path) + ": " + image.error().message;
    }
    return entry.problem.empty() ? &entry.bitmap : nullptr;
}

bool Images::forget_changed() {
    const auto is_stale = [](const auto& entry) {
        return !entry.second.problem.empty() || last_written(entry.first.first) != entry.second.written;
    };
    return std::erase_if(entries_, is_stale) != 0;
}

std::vector<std::string> Images::problems() const {
    std::vector<std::string> all;
    for (const auto& [key, entry] : entries_) {
        if (!entry.problem.empty()) all.push_back(entry.problem);
    }
    return all;
}

}  // namespace migoi::player
