// A recording as bytes, and back. docs/replay.md gives the format.
#pragma once
#include <deque>

#include <migoi/fault.hpp>

#include "core/result.hpp"
#include "runtime/embed/tape.hpp"

namespace migoi::embed {

inline constexpr std::uint32_t recording_format_version = 1;

struct Chunk {
    enum class Kind : std::uint8_t {
        start,  ///< A `Start`.
        frame,  ///< Entries, up to the end of a step.
        acts,   ///< Entries without a step.
        end,
    };

    Kind kind;
    std::string contents;
};

/// A state to go on from. A recording has one at first, and one for each load, reload and restore.
struct Start {
    std::uint64_t edition = 0;
    bool is_final = false;
    Limits limits;
    std::vector<std::string> kept_by_game;  ///< The components that lie in the game's own storage.
    std::string save;

    void visit(auto& archive) {
        archive(edition, is_final, limits.loop_budget, limits.step_budget, limits.call_depth, limits.state_changes,
                limits.entities, limits.fibers, limits.memory, kept_by_game, save);
    }
};

/// What precedes the first chunk.
std::string recording_header();
std::string encode_chunk(const Chunk& chunk);

/// Any bytes may be given. A last chunk that is not whole is left out.
Result<std::deque<Chunk>> decode_recording(std::string_view bytes);

/// These two throw a `live::Refusal` for what is damaged.
std::string encode_start(const Start& start);
Start decode_start(std::string_view contents);

}  // namespace migoi::embed
