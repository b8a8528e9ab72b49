// Image files, each read when it is first drawn.
#pragma once
#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include <migoi/result.hpp>

#include "player/draw/canvas.hpp"

namespace migoi::player {

class Images {
public:
    /// The images that it holds take no more than `most_bytes` together, since a map may name any number of them.
    explicit Images(std::uintmax_t most_bytes = std::uintmax_t{1} << 30) : bytes_left_(most_bytes) {}

    /// Null if it cannot be read; `problems` then says why. Pixels of the colour `transparent` are cleared.
    const Bitmap* find(const std::filesystem::path& path, std::optional<std::uint32_t> transparent = {});

    /// Drops those whose files have changed or could not be read. Gives whether there were any.
    bool forget_changed();

    [[nodiscard]] std::vector<std::string> problems() const;

private:
    struct Entry {
        std::filesystem::file_time_type written;
        Bitmap bitmap;
        std::string problem;
        std::uintmax_t bytes = 0;  ///< Of its file or its pixels, whichever are more, even if it has proved damaged.
    };

    Status read(const std::filesystem::path& path, std::optional<std::uint32_t> transparent, Entry& entry);
    /// Lets the entry count for at least so many bytes.
    Status reserve(std::uintmax_t bytes, Entry& entry);

    std::map<std::pair<std::filesystem::path, std::optional<std::uint32_t>>, Entry> entries_;
    std::uintmax_t bytes_left_;
};

}  // namespace migoi::player
