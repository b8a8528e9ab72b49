// Image files, each read when it is first drawn.
#pragma once
#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "player/draw/canvas.hpp"

namespace migoi::player {

class Images {
public:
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
    };

    std::map<std::pair<std::filesystem::path, std::optional<std::uint32_t>>, Entry> entries_;
};

}  // namespace migoi::player
