// Input that has been written down, as for `--input`. docs/player.md has the format.
#pragma once
#include <cstdint>
#include <map>

#include <migoi/result.hpp>

#include "player/headless/input.hpp"

namespace migoi::player {

class InputFile {
public:
    /// `name` is for the error.
    static Result<InputFile> parse(std::string_view text, const std::string& name);

    [[nodiscard]] Input at(std::int64_t frame) const;

private:
    struct Change {
        Input input;  ///< In the frame of the change.
        KeySet held;  ///< What stays down after it.
    };

    Status add_line(std::string_view line);
    Change& change_at(std::int64_t frame);

    std::map<std::int64_t, Change> changes_;
};

}  // namespace migoi::player
